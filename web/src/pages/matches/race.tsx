import type { Match } from "fairdeal-client";
import type { JSX } from "preact";
import { counted, formatNumber } from "../../design/format.ts";
import { progressText } from "../../play/standings.ts";
import { Name } from "../../parts/name.tsx";
import { Panel } from "../../parts/panel.tsx";

export function Race({ match }: { match: Match }): JSX.Element {
  return (
    <Panel title={match.info.phase === "countdown" ? "About to start" : "Live standings"} icon="duel">
      <ol class="rows race number">
        {match.standings.map((player) => (
          <li key={player.playerId}>
            <div class="summary">
              <Name playerId={player.playerId} name={player.name} you={player.you} />
            </div>
            <strong>{formatNumber(player.score)}</strong>
            <span class="rival-track" style={{ "--progress": player.progress }} />
            <small class="muted">
              {progressText(player)} · {counted(player.moves, "move")}
            </small>
          </li>
        ))}
      </ol>
      <p class="muted">The tables stay hidden until everyone has finished. Then each has a replay.</p>
    </Panel>
  );
}
