import type { Leaderboard, RatingBoard } from "fairdeal-client";
import type { JSX } from "preact";
import { Notice } from "../../design/notice.tsx";
import { t } from "../../language/text.ts";
import { Choice } from "../../parts/choice.tsx";
import { GameChoice, momentIn, PresetChoice, presetIn } from "../../parts/game-choice.tsx";
import type { GamePageProps } from "../../parts/game-choice.tsx";
import { Heading } from "../../parts/panel.tsx";
import { useConnection } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { navigate } from "../../shell/router.ts";
import { Period } from "./period.tsx";
import { anchorIn, Ranking } from "./ranking.tsx";
import { UnlistedRating } from "./unlisted-rating.tsx";

const BOARDS = [
  ["daily", t("Day")],
  ["weekly", t("Week")],
  ["seasonal", t("Season")],
  ["all-time", t("All time")],
  ["rating", t("Ratings")],
] as const;

export function BoardsPage(props: GamePageProps): JSX.Element {
  const { game, query } = props;
  const { client } = useConnection();
  const presets = game.presets.filter(({ rankedSeconds }) => rankedSeconds !== null);
  const chosen = presetIn(props, presets);
  const preset = chosen?.name;
  const board = BOARDS.find(([name]) => name === query.get("board"))?.[0] ?? "all-time";
  const at = momentIn(query);
  const around = query.get("around") ?? undefined;
  const accounts = query.get("accounts") === "established" ? "established" : undefined;
  const link = (changes: object): string =>
    paths.boards(game.name, { preset, board, around, accounts, ...changes });
  return (
    <div class="page boards-page">
      <Heading title={t("Boards")}>
        <GameChoice game={game} to={(name) => paths.boards(name, { board })} />
      </Heading>
      {chosen === undefined ? (
        <Notice
          kind="empty"
          title={t("This game has no boards")}
          text={t("Its deals are unproven, so it is for practice.")}
        />
      ) : (
        <>
          <div class="heading">
            <Choice
              label={t("Board")}
              options={BOARDS}
              value={board}
              onChange={(to) => navigate(link({ board: to }), { replace: true })}
            />
            <PresetChoice presets={presets} preset={chosen} to={(name) => link({ preset: name, at })} />
          </div>
          <section class="card panel" aria-label={t("Board")}>
            <Ranking<Leaderboard | RatingBoard>
              key={`${game.name} ${preset} ${board} ${at} ${accounts}`}
              read={(page) =>
                board === "rating"
                  ? client.ratings.board(game.name, { ...page, preset, at })
                  : client.leaderboard(game.name, { ...page, preset, at, accounts, period: board })
              }
              start={anchorIn(query)}
              unlisted={
                board === "rating" &&
                at === undefined && <UnlistedRating game={game.name} preset={chosen.name} />
              }
              unit={board === "rating" ? t("Rating") : t("Score")}
              howToEnter={
                board === "rating"
                  ? t("Play duels this season until your rating is no longer provisional.")
                  : t("A ranked game puts your best score here.")
              }
              replays={board !== "rating"}
              caption={({ startsAt, endsAt, now }, reload) =>
                startsAt !== null &&
                endsAt !== null && (
                  <Period
                    period={{ startsAt, endsAt, now }}
                    to={(moment) => link({ at: moment })}
                    onReset={reload}
                  />
                )
              }
            />
          </section>
          {board !== "rating" && (
            <a href={link({ accounts: accounts ? undefined : "established", at })}>
              {accounts ? t("Show new accounts too") : t("Show established accounts only")}
            </a>
          )}
          <a class="button boards-play" href={paths.game(game.name, { preset })}>
            {t("Play {title}", { title: game.title })}
          </a>
        </>
      )}
    </div>
  );
}
