import type { SessionInfo } from "fairdeal-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../../design/format.ts";
import { Notice } from "../../design/notice.tsx";
import { findGame } from "../../games/registry.ts";
import { Choice } from "../../parts/choice.tsx";
import { PagedList } from "../../parts/paged-list.tsx";
import { Panel } from "../../parts/panel.tsx";
import { ReplayLink, ResultBadge } from "../../parts/result.tsx";
import { When } from "../../parts/time.tsx";
import { termsOf } from "../../play/words.ts";
import { useConnection } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";

const SESSIONS_SHOWN = 8;

const LISTS = [
  ["history", "Finished"],
  ["openSessions", "Open"],
] as const;

export function History(): JSX.Element {
  const { account } = useConnection().client;
  const [list, setList] = useState<"history" | "openSessions">("history");
  return (
    <Panel
      title="Your games"
      icon="clock"
      aside={<Choice label="Show" options={LISTS} value={list} onChange={setList} />}
    >
      <PagedList<SessionInfo>
        key={list}
        what="your games"
        read={async (page) => {
          const { sessions, next } = await account[list]({ ...page, limit: SESSIONS_SHOWN });
          return { items: sessions, next };
        }}
        empty={
          <Notice kind="empty" title={list === "history" ? "No finished games" : "No open games"}>
            <a class="button" href={paths.home}>
              Choose a game
            </a>
          </Notice>
        }
      >
        {(session) => <Row key={session.id} session={session} />}
      </PagedList>
    </Panel>
  );
}

function Row({ session }: { session: SessionInfo }): JSX.Element {
  const { id, game, result, startedAt } = session;
  const title = findGame(game)?.title ?? game;
  return (
    <li class="history-row">
      <div class="summary">
        <strong>{title}</strong>
        <small>
          {termsOf(session)} · <When at={result?.finishedAt ?? startedAt} />
        </small>
      </div>
      {result ? (
        <>
          <span class="history-result">
            <ResultBadge result={result} />
            <strong class="number">{formatNumber(result.score)}</strong>
          </span>
          <ReplayLink sessionId={id} of={title} />
        </>
      ) : (
        <a class="button" href={paths.play(id)}>
          Continue
        </a>
      )}
    </li>
  );
}
