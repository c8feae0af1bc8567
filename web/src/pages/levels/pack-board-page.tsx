import type { JSX } from "preact";
import { RARELY } from "../../design/live.ts";
import { findGame, variantTitle } from "../../games/offer.ts";
import { t } from "../../language/text.ts";
import { Heading } from "../../parts/panel.tsx";
import { useConnection, useRead } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { navigate } from "../../shell/router.ts";
import { anchorIn, Ranking } from "../boards/ranking.tsx";

interface PackBoardProps {
  game: string;
  pack: string;
  query: URLSearchParams;
}

/** A pack's board by stars, or a level's by score. Both stay readable after they have been retired. */
export function PackBoardPage({ game: named, pack, query }: PackBoardProps): JSX.Element {
  const { client, games } = useConnection();
  const game = findGame(named);
  const levelId = query.get("level") ?? undefined;
  const history = useRead((_, call) => client.campaigns.history(named, pack, call), [named, pack], RARELY);
  const levels = history.state === "ready" ? history.value : [];
  const title = variantTitle(games, { game: named, preset: pack, pack });
  return (
    <div class="page boards-page">
      <Heading title={title} lead={<a href={paths.boards(named)}>{game.title}</a>}>
        <label class="field inline">
          {t("Board")}
          <select
            value={levelId ?? ""}
            onChange={({ currentTarget: { value } }) =>
              navigate(paths.packBoard(named, pack, { level: value || undefined }), { replace: true })
            }
          >
            <option value="">{t("All levels")}</option>
            {levels.map(({ id, number: level, offered }) => (
              <option key={id} value={id}>
                {offered ? t("Level {level}", { level }) : t("Level {level} (retired)", { level })}
              </option>
            ))}
          </select>
        </label>
      </Heading>
      <section class="card panel" aria-label={t("Board")}>
        <Ranking
          key={`${named} ${pack} ${levelId}`}
          read={(page) => client.leaderboard(game.name, { ...page, pack, levelId })}
          start={anchorIn(query)}
          unit={levelId ? t("Score") : t("Stars")}
          howToEnter={t("Win a level while you are online to take a place.")}
          replays={levelId !== undefined}
        />
      </section>
      {levels.some(({ offered }) => offered) && (
        <a class="button boards-play" href={paths.pack(named, pack)}>
          {t("Play {title}", { title })}
        </a>
      )}
    </div>
  );
}
