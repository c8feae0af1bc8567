import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatDuration, formatNumber } from "../../design/format.ts";
import { RARELY } from "../../design/live.ts";
import { Loaded } from "../../design/load.tsx";
import { Notice } from "../../design/notice.tsx";
import { Choice } from "../../parts/choice.tsx";
import { Figures, Panel } from "../../parts/panel.tsx";
import { titleOf, useConnection, useRead } from "../../shell/connected.tsx";

const KINDS = [
  ["ranked", "Competitive"],
  ["practice", "Practice"],
] as const;

export function Statistics(): JSX.Element {
  const { games } = useConnection();
  const load = useRead((client, call) => client.account.statistics(call), [], RARELY);
  const [chosen, choose] = useState<"ranked" | "practice">();
  return (
    <Panel title="Statistics" icon="boards">
      <Loaded load={load} waiting="Loading your statistics">
        {(presets) => {
          const kind = chosen ?? (presets.some(({ ranked }) => ranked.played > 0) ? "ranked" : "practice");
          const played = presets.filter((preset) => preset[kind].played > 0);
          return (
            <>
              <Choice label="Kind of game" options={KINDS} value={kind} onChange={choose} />
              {played.length === 0 && (
                <Notice kind="empty" title="Nothing to count yet" text="Finish a game first." />
              )}
              {played.map(({ game, preset, [kind]: tally }) => (
                <div key={`${game} ${preset}`} class="tally">
                  <h3>{titleOf(games, { game, preset })}</h3>
                  <Figures
                    of={{
                      Played: formatNumber(tally.played),
                      Solved: `${Math.round((100 * tally.won) / tally.played)}%`,
                      "Best streak": tally.bestStreak,
                      "Best score": tally.bestScore === null ? null : formatNumber(tally.bestScore),
                      Fastest: tally.fastestWinMs === null ? null : formatDuration(tally.fastestWinMs),
                      "Fewest moves": tally.fewestMovesToWin,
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
