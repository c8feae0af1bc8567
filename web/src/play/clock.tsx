import type { Session } from "fairdeal-client";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { formatDuration } from "../design/format.ts";
import { t } from "../language/text.ts";

const HURRY_SECONDS = 30;

/** Time left where there is a limit, and otherwise time taken. It ticks without redrawing the table. */
export function Clock({ session }: { session: Session }): JSX.Element {
  const [, tick] = useState<unknown>();
  useLayoutEffect(() => session.on("clock", tick), [session]);
  const { elapsedMs, remainingMs } = session.clock;
  const secondsLeft = remainingMs === null ? null : Math.ceil(remainingMs / 1000);
  const hurry = secondsLeft !== null && secondsLeft <= HURRY_SECONDS && session.result === null;
  return (
    <div class={hurry ? "hurry" : undefined}>
      <dt>{secondsLeft === null ? t("Time") : t("Time left")}</dt>
      <dd>
        <span role="timer">{formatDuration(secondsLeft === null ? elapsedMs : secondsLeft * 1000)}</span>
        <span class="visually-hidden" role="status">
          {hurry && t("Under {seconds} seconds left.", { seconds: HURRY_SECONDS })}
        </span>
      </dd>
    </div>
  );
}
