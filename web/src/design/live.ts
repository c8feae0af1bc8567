import { FairdealError } from "fairdeal-client";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { MINUTE_MS } from "./format.ts";
import { useLoad } from "./load.tsx";
import type { Load } from "./load.tsx";

export interface Pace<Value = unknown> {
  /** From one answer to the next read. */
  readonly everyMs?: number;
  /** Whether a value is final, so that it is not read again. */
  readonly until?: (value: Value) => boolean;
}

/** Slow enough for a school on one address to stay within the server's limits. */
export const LIVE_EVERY_MS = 5000;
/** For what changes mostly by the player's own doing. */
export const RARELY: Pace = { everyMs: MINUTE_MS };
/** For what never changes. A failure is still tried again. */
export const ONCE: Pace = { until: () => true };

/**
 * `useLoad` that stays up to date: it reads again after a while, on coming back to the tab and on coming
 * online. The value stays on screen meanwhile, and through an outage.
 */
export function useLive<Value>(
  read: (signal: AbortSignal) => Promise<Value>,
  inputs: readonly unknown[],
  { everyMs = LIVE_EVERY_MS, until }: Pace<Value> = {},
): Load<Value> {
  const latest = useLoad(read, inputs);
  const kept = useMemo(() => ({ load: latest }), inputs);
  kept.load = afterRead(kept.load, latest);
  const resting = latest.state === "loading" || (latest.state === "ready" && until?.(latest.value));

  useLayoutEffect(() => {
    if (resting) return;
    const refresh = (): void => {
      // What a dialog asks about must not change under it.
      if (!document.hidden && !document.querySelector("dialog[open]")) latest.reload();
    };
    const timer = setInterval(refresh, everyMs);
    addEventListener("online", refresh);
    document.addEventListener("visibilitychange", refresh);
    return () => {
      clearInterval(timer);
      removeEventListener("online", refresh);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, [resting, everyMs]);

  function reload(): void {
    // So that "Try again" is seen to do something.
    if (kept.load.state === "failed") kept.load = { state: "loading", reload };
    latest.reload();
  }
  return { ...kept.load, reload };
}

/** Keeps the last value on screen while that of other inputs is read, so that buttons keep their place and focus. */
export function useLastValue<Value>(load: Load<Value>): Load<Value> {
  const shown = useRef(load);
  if (load.state !== "loading" || shown.current.state === "failed") shown.current = load;
  return shown.current;
}

function afterRead<Value>(shown: Load<Value>, latest: Load<Value>): Load<Value> {
  if (latest.state === "loading") return shown;
  const outage = latest.state === "failed" && isOutage(latest.error);
  return outage && shown.state === "ready" ? { ...shown, stale: true } : latest;
}

export function isOutage(error: unknown): boolean {
  return error instanceof FairdealError && (error.retryable || error.status === 500);
}
