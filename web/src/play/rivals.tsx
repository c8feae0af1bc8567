import type { Match } from "fairdeal-client";
import { MODES } from "fairdeal-client";
import type { JSX } from "preact";
import "./match.css";
import { progressText, useStandings } from "./standings.ts";

/** The race, with you first. Nobody changes place, so a glance always finds the same player. */
export function Rivals({ match }: { match: Match }): JSX.Element | null {
  const racers = useStandings(match).toSorted(
    (a, b) => Number(b.you) - Number(a.you) || (a.playerId < b.playerId ? -1 : 1),
  );
  // An asynchronous duel keeps its other player secret until both have played.
  if (!MODES[match.info.mode].live) return null;
  return (
    <ul class="rivals" aria-label="Progress">
      {racers.map((racer) => (
        <li key={racer.playerId} class={racer.you ? "you" : undefined}>
          <bdi>{racer.you ? "You" : racer.name}</bdi>
          <span class="number">{progressText(racer)}</span>
          <span class="rival-track" style={{ "--progress": racer.progress }} />
        </li>
      ))}
    </ul>
  );
}
