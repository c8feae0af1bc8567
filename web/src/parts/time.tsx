import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatDuration, formatWait, MINUTE_MS } from "../design/format.ts";
import { language } from "../language/text.ts";

const MOMENT = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(language(), { dateStyle: "medium" });

export function When({ at }: { at: number }): JSX.Element {
  return <time dateTime={new Date(at).toISOString()}>{MOMENT.format(at)}</time>;
}

export function formatDay(at: number): string {
  return DAY.format(at);
}

/** The days that a period mostly covers here, since the server's midnight need not be the reader's. */
export function formatPeriod({ startsAt, endsAt }: { startsAt: number; endsAt: number }): string {
  const margin = Math.min(12 * 60 * MINUTE_MS, (endsAt - startsAt) / 2);
  return DAY.formatRange(startsAt + margin, endsAt - margin);
}

interface TimeLeftProps {
  until: number;
  /** Has the server's time. */
  clock: { now(): number };
  /** Called if the moment passes while this is shown. */
  onDue?: (() => void) | undefined;
}

export function TimeLeft({ until, clock, onDue }: TimeLeftProps): JSX.Element {
  const [ticks, setTicks] = useState(0);
  const left = until - clock.now();
  useEffect(() => {
    if (left <= 0) return ticks > 0 ? onDue?.() : undefined;
    const timer = setTimeout(() => setTicks(ticks + 1), (left % MINUTE_MS) + 1);
    return () => clearTimeout(timer);
  }, [until, ticks]);
  return (
    <time class="number" dateTime={new Date(until).toISOString()} title={MOMENT.format(until)}>
      {formatWait(left)}
    </time>
  );
}

/** The server's time, redrawing every second. */
export function useNow(clock: TimeLeftProps["clock"]): number {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(clock.now()), 1000);
    return () => clearInterval(timer);
  }, [clock]);
  return clock.now();
}

/** A short wait, such as `0:42`. As a timer, it is not read aloud at each tick. */
export function Timer({ ms }: { ms: number }): JSX.Element {
  return (
    <span class="number" role="timer">
      {formatDuration(Math.max(0, ms) + 999)}
    </span>
  );
}
