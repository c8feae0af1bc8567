import type { JSX } from "preact";
import { Panel } from "../../parts/panel.tsx";
import { useRead } from "../../shell/connected.tsx";
import type { OfferedGame } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { MatchRow } from "../matches/match-row.tsx";

const MATCHES_SHOWN = 2;

/** Those of the player's latest matches that were of this game. */
export function RecentMatches({ game }: { game: OfferedGame }): JSX.Element | null {
  const load = useRead((client, call) => client.matches.list(call), []);
  const matches =
    load.state === "ready" ? load.value.matches.filter((match) => match.game === game.name) : [];
  if (matches.length === 0) return null;
  return (
    <Panel title="Recent matches" icon="duel" aside={<a href={paths.matches}>All your matches</a>}>
      <ul class="rows">
        {matches.slice(0, MATCHES_SHOWN).map((match) => (
          <MatchRow key={match.id} match={match} />
        ))}
      </ul>
    </Panel>
  );
}
