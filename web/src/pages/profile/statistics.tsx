import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatDuration, formatNumber, formatPercent } from "../../design/format.ts";
import { RARELY } from "../../design/live.ts";
import { Loaded } from "../../design/load.tsx";
import { Notice } from "../../design/notice.tsx";
import { t } from "../../language/text.ts";
import { Choice } from "../../parts/choice.tsx";
import { Figures, Panel } from "../../parts/panel.tsx";
import { titleOf, useConnection, useRead } from "../../shell/connected.tsx";

const KINDS = [
  ["ranked", t("Competitive")],
  ["practice", t("Practice")],
] as const;

export function Statistics(): JSX.Element {
  const { games } = useConnection();
  const load = useRead((client, call) => client.account.statistics(call), [], RARELY);
  const [chosen, choose] = useState<"ranked" | "practice">();
  return (
    <Panel title={t("Statistics")} icon="boards">
      <Loaded load={load} waiting={t("Loading your statistics")}>
        {(presets) => {
          const kind = chosen ?? (presets.some(({ ranked }) => ranked.played > 0) ? "ranked" : "practice");
          const played = presets.filter((preset) => preset[kind].played > 0);
          return (
            <>
              <Choice label={t("Kind of game")} options={KINDS} value={kind} onChange={choose} />
              {played.length === 0 && (
                <Notice kind="empty" title={t("Nothing to count yet")} text={t("Finish a game first.")} />
              )}
              {played.map(({ game, preset, edition, [kind]: tally }) => (
                <div key={`${game} ${preset} ${edition}`} class="tally">
                  <h3>{titleOf(games, { game, preset, edition })}</h3>
                  <Figures
                    of={{
                      [t("Played")]: formatNumber(tally.played),
                      [t("Solved")]: formatPercent(tally.won / tally.played),
                      [t("Best streak")]: tally.bestStreak,
                      [t("Best score")]: tally.bestScore === null ? null : formatNumber(tally.bestScore),
                      [t("Fastest")]: tally.fastestWinMs === null ? null : formatDuration(tally.fastestWinMs),
                      [t("Fewest moves")]: tally.fewestMovesToWin,
                    }}
                  />
                </div>
              ))}
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}
