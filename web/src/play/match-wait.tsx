import type { MatchInfo } from "fairdeal-client";
import { MODES } from "fairdeal-client";
import type { JSX } from "preact";
import { formatNumber } from "../design/format.ts";
import { rich, t } from "../language/text.ts";
import { TimeLeft, Timer, useNow } from "../parts/time.tsx";

interface WaitProps {
  match: MatchInfo;
  clock: { now(): number };
}

/** What a match that has not ended waits for, and for how long at most. */
export function MatchWait(props: WaitProps): JSX.Element | null {
  const { phase, mode } = props.match;
  if (phase === "waiting") return <ForRival {...props} />;
  return phase === "playing" && MODES[mode].live ? <ForResults {...props} /> : null;
}

function ForRival({ match: { ratingGap, expiresAt }, clock }: WaitProps): JSX.Element {
  return (
    <p class="muted match-wait">
      {ratingGap === null
        ? t("Whoever plays next can be your rival, at any rating.")
        : t(
            "Your rival will be the next to play who is rated within {ratingGap} points of you. That gap widens every minute.",
            { ratingGap: formatNumber(ratingGap) },
          )}{" "}
      {rich("The duel stays open for {time}.", { time: <TimeLeft until={expiresAt!} clock={clock} /> })}
    </p>
  );
}

function ForResults({ match, clock }: WaitProps): JSX.Element {
  const now = useNow(clock);
  const lastDeadline = Math.max(...match.players.map(({ deadline }) => deadline ?? now));
  return (
    <p class="muted match-wait">
      {rich("The match ends in {time} at the latest.", { time: <Timer ms={lastDeadline - now} /> })}
    </p>
  );
}
