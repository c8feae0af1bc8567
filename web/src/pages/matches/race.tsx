import type { Match } from "fairdeal-client";
import type { JSX } from "preact";
import { counted, formatNumber } from "../../design/format.ts";
import { Name } from "../../parts/name.tsx";
import { Panel } from "../../parts/panel.tsx";
import { MatchWait } from "../../play/match-wait.tsx";
import { Rematch } from "../../play/rematch.tsx";
import { progressText } from "../../play/standings.ts";

export function Race({ match, reopen }: { match: Match; reopen: () => void }): JSX.Element {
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
      <MatchWait match={match.info} clock={match} />
      <p class="muted">The tables stay hidden until everyone has finished. Then each has a replay.</p>
      {match.me?.result && <Rematch match={match} enter={reopen} />}
    </Panel>
  );
}
