import type { Leaderboard, RatingBoard } from "fairdeal-client";
import type { JSX } from "preact";
import { RARELY } from "../../design/live.ts";
import { Loaded } from "../../design/load.tsx";
import { Notice } from "../../design/notice.tsx";
import { editionTitle } from "../../games/offer.ts";
import { localTitle, t } from "../../language/text.ts";
import { Choice } from "../../parts/choice.tsx";
import { GameChoice, momentIn, PresetChoice, presetIn } from "../../parts/game-choice.tsx";
import type { GamePageProps, Preset } from "../../parts/game-choice.tsx";
import { Heading, Panel } from "../../parts/panel.tsx";
import { useConnection, useRead } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { navigate } from "../../shell/router.ts";
import { Period } from "./period.tsx";
import { anchorIn, Ranking } from "./ranking.tsx";
import { SegmentChoice } from "./segment-choice.tsx";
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
  const editions = useRead(
    (client, call) => client.catalogue.editions(game.name, call),
    [game.name, game.presets.map(({ name, edition }) => `${name}@${edition}`).join()],
    RARELY,
  );
  const earlier = (editions.state === "ready" ? editions.value : [])
    .filter(({ offered, rankedSeconds }) => !offered && rankedSeconds !== null)
    .map((each) => ({ ...each, title: editionTitle(localTitle(each), each.edition) }));
  const presets = game.presets.filter(({ rankedSeconds }) => rankedSeconds !== null);
  const isNamed = ({ name, edition }: Preset): boolean =>
    name === query.get("preset") && (!query.has("edition") || String(edition) === query.get("edition"));
  const inForce = presets.find(isNamed);
  // The board in force waits for no list of editions.
  const needsList = inForce === undefined && (query.has("preset") || presets.length === 0);
  if (needsList && editions.state !== "ready")
    return (
      <Loaded load={editions} waiting={t("Loading the board")}>
        {() => null}
      </Loaded>
    );
  const chosen = inForce ?? earlier.findLast(isNamed) ?? presetIn(props, presets);
  return <Boards {...props} presets={presets} earlier={earlier} chosen={chosen} />;
}

interface BoardsProps extends GamePageProps {
  presets: readonly Preset[];
  /** The editions that are not in force. */
  earlier: readonly Preset[];
  chosen: Preset | undefined;
}

function Boards({ game, query, presets, earlier, chosen }: BoardsProps): JSX.Element {
  const { client } = useConnection();
  const retired = useRead(
    (_client, call) => client.campaigns.retired(game.name, call),
    [game.name, game.packs.map(({ name }) => name).join()],
    RARELY,
  );
  const retiredPacks = retired.state === "ready" ? retired.value : [];
  const hasEarlier = earlier.length + retiredPacks.length > 0;
  const preset = chosen?.name;
  const closed = earlier.some((each) => each === chosen);
  const edition = closed ? chosen!.edition : undefined;
  const board = BOARDS.find(([name]) => name === query.get("board"))?.[0] ?? "all-time";
  const at = momentIn(query);
  const around = query.get("around") ?? undefined;
  const accounts = query.get("accounts") === "established" ? "established" : undefined;
  const segment = query.get("segment") || undefined;
  const link = (changes: object): string =>
    paths.boards(game.name, { preset, edition, board, around, accounts, segment, ...changes });
  return (
    <div class="page boards-page">
      <Heading title={t("Boards")}>
        <GameChoice game={game} to={(name) => paths.boards(name, { board })} />
      </Heading>
      {chosen === undefined ? (
        game.packs.length === 0 &&
        !hasEarlier && (
          <Notice
            kind="empty"
            title={t("This game has no boards")}
            text={t("Its deals are unproven, so it is for practice.")}
          />
        )
      ) : (
        <>
          <div class="heading">
            <Choice
              label={t("Board")}
              options={BOARDS}
              value={board}
              onChange={(to) => navigate(link({ board: to }), { replace: true })}
            />
            {closed ? (
              <span class="badge">{t("{title} is no longer played", { title: chosen.title })}</span>
            ) : (
              <PresetChoice presets={presets} preset={chosen} to={(name) => link({ preset: name, at })} />
            )}
            {board !== "rating" && (
              <SegmentChoice period={board} segment={segment} to={(to) => link({ segment: to, at })} />
            )}
          </div>
          <section class="card panel" aria-label={t("Board")}>
            <Ranking<Leaderboard | RatingBoard>
              key={`${game.name} ${preset} ${chosen.edition} ${board} ${at} ${accounts} ${segment}`}
              read={(page) =>
                board === "rating"
                  ? client.ratings.board(game.name, { ...page, preset, edition, at })
                  : client.leaderboard(game.name, {
                      ...page,
                      preset,
                      edition,
                      at,
                      accounts,
                      segment,
                      period: board,
                    })
              }
              start={anchorIn(query)}
              unlisted={
                board === "rating" &&
                !closed &&
                at === undefined && <UnlistedRating game={game.name} preset={chosen.name} />
              }
              unit={board === "rating" ? t("Rating") : t("Score")}
              howToEnter={
                closed
                  ? t("This board takes no new results.")
                  : board === "rating"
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
          {game.presets.length > 0 && (
            <a class="button boards-play" href={paths.game(game.name, { preset })}>
              {t("Play {title}", { title: game.title })}
            </a>
          )}
        </>
      )}
      {game.packs.length > 0 && (
        <Panel title={t("Levels")} icon="flag">
          <div class="row">
            {game.packs.map(({ name, title }) => (
              <a key={name} class="button" href={paths.packBoard(game.name, name)}>
                <bdi>{title}</bdi>
              </a>
            ))}
          </div>
        </Panel>
      )}
      {hasEarlier && (
        <details class="earlier-boards" open={closed}>
          <summary>{t("Earlier boards")}</summary>
          <div class="row">
            {earlier.map((each) => (
              <a class="button" href={link({ preset: each.name, edition: each.edition })}>
                <bdi>{each.title}</bdi>
              </a>
            ))}
            {retiredPacks.map((pack) => (
              <a class="button" href={paths.packBoard(game.name, pack)}>
                {pack}
              </a>
            ))}
          </div>
        </details>
      )}
    </div>
  );
}
