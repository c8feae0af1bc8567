import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { t } from "../language/text.ts";
import { ErrorNotice, Notice } from "./notice.tsx";

/** A value is `stale` while it cannot be read again. */
type Settled<Value> = { state: "ready"; value: Value; stale?: true } | { state: "failed"; error: unknown };

export type Load<Value> = (Settled<Value> | { state: "loading" }) & { reload: () => void };

/** Runs `read` whenever `inputs` change. Its signal fires when its answer is no longer wanted. */
export function useLoad<Value>(
  read: (signal: AbortSignal) => Promise<Value>,
  inputs: readonly unknown[],
): Load<Value> {
  const [tries, setTries] = useState(0);
  const run = useMemo(() => new AbortController(), [...inputs, tries]);
  const [answer, setAnswer] = useState<{ run: AbortController; settled: Settled<Value> }>();
  useEffect(() => {
    const settle = (settled: Settled<Value>): void => {
      if (!run.signal.aborted) setAnswer({ run, settled });
    };
    read(run.signal).then(
      (value) => settle({ state: "ready", value }),
      (error: unknown) => settle({ state: "failed", error }),
    );
    return () => run.abort();
  }, [run]);
  const reload = (): void => setTries((count) => count + 1);
  return answer?.run === run ? { ...answer.settled, reload } : { state: "loading", reload };
}

interface LoadedProps<Value> {
  load: Load<Value>;
  /** Such as "Loading the board". */
  waiting: string;
  children: (value: Value) => ComponentChildren;
}

/** The value once it is there, and the right notice until then. A failure is tried again on coming online. */
export function Loaded<Value>({ load, waiting, children }: LoadedProps<Value>): JSX.Element {
  useLayoutEffect(() => {
    if (load.state !== "failed") return;
    addEventListener("online", load.reload);
    return () => removeEventListener("online", load.reload);
  });
  if (load.state === "loading") return <Notice kind="loading" title={waiting} />;
  if (load.state === "failed") return <ErrorNotice error={load.error} retry={load.reload} />;
  return (
    <>
      {children(load.value)}
      {load.stale && (
        <p class="stale" role="status">
          {t("Not up to date. Trying again.")}
        </p>
      )}
    </>
  );
}
