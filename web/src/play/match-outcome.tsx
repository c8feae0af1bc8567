import type { Match, MatchInfo, Standing } from "fairdeal-client";
import { MODES } from "fairdeal-client";
import type { JSX } from "preact";
import { formatChange, formatNumber } from "../design/format.ts";
import { useLive } from "../design/live.ts";
import { rich, t } from "../language/text.ts";
import { MatchWait } from "./match-wait.tsx";
import "./match.css";
import { awaitsReview, progressText, useStandings } from "./standings.ts";

const UNRATED = {
  held: t("Ratings will change once the winning result has been reviewed."),
  annulled: t("This duel was annulled, so no rating has changed."),
};

/** How the match stands once your own game is over, and what it did to your rating. */
export function MatchOutcome({ match }: { match: Match }): JSX.Element {
  const standings = useStandings(match);
  // An asynchronous duel has no socket, and a review may end after a live duel's has closed.
  useLive(
    async (signal) => (match.connection === "closed" ? match.refresh({ signal }) : match.info),
    [match],
    {
      until: ({ endedAt, players }) =>
        endedAt !== null && players.every(({ result }) => result?.status !== "held"),
    },
  );
  const { ratings } = match.info;
  const change = match.me?.ratingChange;
  return (
    <div class="match-outcome" role="status">
      <h3>{verdictOf(match.info, standings)}</h3>
      <MatchWait match={match.info} clock={match} />
      {standings.length > 1 && (
        <ol class="number">
          {standings.map((player) => (
            <li key={player.playerId}>
              <bdi>{player.you ? t("You") : player.name}</bdi>
              <span class="muted">{progressText(player)}</span>
              <strong>{formatNumber(player.score)}</strong>
            </li>
          ))}
        </ol>
      )}
      {change && (
        <p>
          {rich("Rating {before} to {after} {change}", {
            before: change.before,
            after: <strong>{change.after}</strong>,
            change: (
              <span class={`badge ${change.after < change.before ? "bad" : "good"}`}>
                {formatChange(change.after - change.before)}
              </span>
            ),
          })}
        </p>
      )}
      {ratings !== null && ratings !== "rated" && <p class="muted">{UNRATED[ratings]}</p>}
    </div>
  );
}

function verdictOf({ phase, mode }: MatchInfo, standings: readonly Standing[]): string {
  if (phase === "cancelled") return t("Nobody took up this duel");
  if (phase !== "finished") {
    return !MODES[mode].live
      ? t("Waiting for a rival's result. You need not stay.")
      : t("Waiting for the others to finish");
  }
  const me = standings.find(({ you }) => you)!;
  if (awaitsReview(me, standings)) return t("Your place depends on a result that is under review");
  const { rank } = me;
  if (rank === null) return t("The match is over");
  if (rank === 1)
    return standings.some((other) => !other.you && other.rank === 1) ? t("A draw") : t("You won the match");
  return standings.length === 2
    ? t("You lost the match")
    : t("You placed {rank} of {count}", { rank, count: standings.length });
}
