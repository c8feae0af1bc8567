import { FairdealError } from "fairdeal-client";
import type { QueueStatus, Session } from "fairdeal-client";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useLoad } from "../design/load.tsx";
import type { Load } from "../design/load.tsx";
import { ErrorNotice, Notice } from "../design/notice.tsx";
import { findGame, knownOffer, readOffer } from "../games/offer.ts";
import { clientFor } from "../games/own/client.ts";
import { loadEntry } from "../games/registry.ts";
import { errorText } from "../language/errors.ts";
import { t } from "../language/text.ts";
import { getClient } from "../shell/client.ts";
import { paths } from "../shell/paths.ts";
import { navigate } from "../shell/router.ts";
import { isOnDevice } from "./levels.ts";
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

async function resume(id: string, signal: AbortSignal): Promise<Session> {
  const client = await getClient();
  if (isOnDevice(client, id)) return client.offline.resume(id);
  return client.resume(id, { signal }).catch(async (error: unknown) => {
    if (!(error instanceof FairdealError && error.code === "client.unknown_game")) throw error;
    const { game } = await client.sessionInfo(id, { signal });
    return (await clientFor(client, game)).resume(id, { signal });
  });
}

function Resuming({ id }: { id: string }): JSX.Element {
  // Only for titles, so a game whose clock is running does not wait for it.
  useLoad(async () => (knownOffer().length === 0 ? readOffer() : null), []);
  const load = useLoad(async (signal) => {
    const session = started?.id === id ? started : await resume(id, signal);
    started = undefined;
    signal.addEventListener("abort", () => session.close());
    return { session, entry: await loadEntry(session.info.game) };
  }, []);
  if (load.state !== "ready") return <Waiting load={load} title={t("Opening your game")} />;
  const { session, entry } = load.value;
  return (
    <PlayScreen
      session={session}
      game={{ ...entry, title: findGame(entry.name).title }}
      reopen={load.reload}
    />
  );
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
