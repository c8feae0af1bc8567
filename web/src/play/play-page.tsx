import { FairdealError } from "fairdeal-client";
import type { QueueStatus, Session } from "fairdeal-client";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useLoad } from "../design/load.tsx";
import type { Load } from "../design/load.tsx";
import { ErrorNotice, Notice } from "../design/notice.tsx";
import { findGame } from "../games/registry.ts";
import { errorText } from "../language/errors.ts";
import { t } from "../language/text.ts";
import { getClient } from "../shell/client.ts";
import { paths } from "../shell/paths.ts";
import { navigate } from "../shell/router.ts";
import { PlayScreen } from "./play-screen.tsx";
import { Queue } from "./queue.tsx";
import { takeStart } from "./start.ts";
import type { Start } from "./start.ts";
import "./play.css";

/** A session that has just been started, on its way to the URL that names it. */
let started: Session | undefined;

export function PlayPage({ id }: { id: string | undefined }): JSX.Element {
  return id === undefined ? <Starting /> : <Resuming key={id} id={id} />;
}

function Starting(): JSX.Element | null {
  const [start] = useState(takeStart);
  useLayoutEffect(() => {
    if (!start) navigate(paths.home, { replace: true });
  }, []);
  return start ? <Opening start={start} /> : null;
}

function Opening({ start }: { start: Start }): JSX.Element {
  const [queue, onQueue] = useState<QueueStatus>();
  const load = useLoad(async (signal) => {
    onQueue(undefined);
    const session = await start.open(await getClient(), { signal, onQueue });
    if (signal.aborted) return session.close();
    started = session;
    navigate(paths.play(session.id), { replace: true });
  }, []);
  return <Waiting load={load} title={start.waiting} queue={queue} />;
}

function Resuming({ id }: { id: string }): JSX.Element {
  const load = useLoad(async (signal) => {
    const session = started?.id === id ? started : await (await getClient()).resume(id, { signal });
    started = undefined;
    signal.addEventListener("abort", () => session.close());
    return session;
  }, []);
  if (load.state !== "ready") return <Waiting load={load} title={t("Opening your game")} />;
  // The SDK opens only the games that it has rules for, and the site has a table for each.
  return <PlayScreen session={load.value} game={findGame(load.value.info.game)!} reopen={load.reload} />;
}

interface WaitingProps {
  load: Load<unknown>;
  title: string;
  queue?: QueueStatus | undefined;
}

function Waiting({ load, title, queue }: WaitingProps): JSX.Element {
  const leave = (
    <a class="button" href={paths.home}>
      {load.state === "failed" ? t("All games") : t("Cancel")}
    </a>
  );
  const error = load.state === "failed" && load.error instanceof FairdealError ? load.error : null;
  return (
    <div class="play-waiting">
      {load.state !== "failed" && queue ? (
        <Queue status={queue}>{leave}</Queue>
      ) : load.state !== "failed" ? (
        <Notice kind="loading" title={title}>
          {leave}
        </Notice>
      ) : error?.sessionId ? (
        <Notice kind="error" title={t("You already have a game")} text={errorText(error)}>
          <button
            class="button primary"
            onClick={() => navigate(paths.play(error.sessionId), { replace: true })}
          >
            {t("Go to that game")}
          </button>
          {leave}
        </Notice>
      ) : (
        <ErrorNotice error={load.error} retry={error?.retryable === false ? undefined : load.reload}>
          {leave}
        </ErrorNotice>
      )}
    </div>
  );
}
