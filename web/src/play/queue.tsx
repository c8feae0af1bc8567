import type { Match, QueueStatus } from "fairdeal-client";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Notice } from "../design/notice.tsx";
import { plural, t } from "../language/text.ts";
import "./match.css";

/** Often enough that no number seems to stick. */
const COUNT_EVERY_MS = 100;

/** The wait for a live duel. Its children are the way out. */
export function Queue({
  status,
  children,
}: {
  status: QueueStatus;
  children: ComponentChildren;
}): JSX.Element {
  if (status.phase === "countdown") return <Countdown match={status.match} />;
  const text =
    status.waiting > 1
      ? plural(
          status.waiting,
          "{count} player is waiting.",
          "{count} players are waiting. The longer it takes, the wider the range of ratings.",
        )
      : t("Nobody else is waiting yet. The duel starts as soon as someone joins.");
  return (
    <Notice kind="loading" title={t("Looking for a rival")} text={text}>
      {children}
    </Notice>
  );
}

export function Countdown({ match }: { match: Match }): JSX.Element {
  const secondsLeft = (): number => Math.max(1, Math.ceil((match.countdownMs ?? 0) / 1000));
  const [seconds, setSeconds] = useState(secondsLeft);
  useEffect(() => {
    const timer = setInterval(() => setSeconds(secondsLeft()), COUNT_EVERY_MS);
    return () => clearInterval(timer);
  }, [match]);
  const rivals = match.standings.filter(({ you }) => !you);
  return (
    <div class="notice countdown" role="status">
      <p class="muted">{t("You are playing")}</p>
      <h2>
        {rivals.map(({ playerId, name, rating }, index) => (
          <span key={playerId}>
            {index > 0 && ", "}
            <bdi>{name}</bdi>
            {rating && (
              <>
                {" "}
                <span class="badge">{rating.value}</span>
              </>
            )}
          </span>
        ))}
      </h2>
      <strong key={seconds} class="number">
        {seconds}
      </strong>
    </div>
  );
}
