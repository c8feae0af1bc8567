import type { GameName, Rating } from "fairdeal-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ONCE, RARELY } from "../../design/live.ts";
import { Loaded } from "../../design/load.tsx";
import { Notice } from "../../design/notice.tsx";
import { t } from "../../language/text.ts";
import { Figures, Panel } from "../../parts/panel.tsx";
import { titleOf, useConnection, useRead } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { RatingChart } from "./rating-chart.tsx";

/** The most that one request gives, and as many as the chart can tell apart. */
const DUELS_CHARTED = 100;

export function Ratings(): JSX.Element {
  const { games } = useConnection();
  const load = useRead((client, call) => client.ratings.mine(call), [], RARELY);
  const [index, choose] = useState(0);
  return (
    <Panel title={t("Rating")} icon="duel">
      <Loaded load={load} waiting={t("Loading your ratings")}>
        {(ratings) => {
          if (ratings.length === 0) {
            return (
              <Notice kind="empty" title={t("No rating yet")} text={t("Your first duel gives you one.")}>
                <a class="button" href={paths.matches}>
                  {t("Find a duel")}
                </a>
              </Notice>
            );
          }
          const titles = ratings.map((rating) => titleOf(games, rating));
          return (
            <>
              {titles.length === 1 ? (
                <p class="muted">{titles[0]}</p>
              ) : (
                <label class="field">
                  {t("Game")}
                  <select value={index} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
                    {titles.map((title, at) => (
                      <option key={title} value={at}>
                        {title}
                      </option>
                    ))}
                  </select>
                </label>
              )}
              <RatingOf rating={ratings[index]!} />
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}

function RatingOf({ rating }: { rating: Rating }): JSX.Element {
  const { game, preset, provisional, wins, draws, losses } = rating;
  const load = useRead(
    (client, call) => client.ratings.history(game as GameName, { ...call, preset, limit: DUELS_CHARTED }),
    [game, preset, rating.ratedAt, rating.rating],
    ONCE,
  );
  return (
    <>
      <Figures
        of={{
          [provisional ? t("Provisional") : t("Rating")]: rating.rating,
          [t("Won")]: wins,
          [t("Drawn")]: draws,
          [t("Lost")]: losses,
        }}
      />
      <Loaded load={load} waiting={t("Loading the chart")}>
        {({ changes }) => changes.length > 0 && <RatingChart changes={changes} />}
      </Loaded>
    </>
  );
}
