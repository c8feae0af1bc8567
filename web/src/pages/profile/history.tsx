import type { SessionInfo } from "fairdeal-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../../design/format.ts";
import { Notice } from "../../design/notice.tsx";
import { findGame } from "../../games/offer.ts";
import { t } from "../../language/text.ts";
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
  ["history", t("Finished")],
  ["openSessions", t("Open")],
] as const;

export function History(): JSX.Element {
  const { account } = useConnection().client;
  const [list, setList] = useState<"history" | "openSessions">("history");
  return (
    <Panel
      title={t("Your games")}
      icon="clock"
      aside={<Choice label={t("Show")} options={LISTS} value={list} onChange={setList} />}
    >
      <PagedList<SessionInfo>
        key={list}
        waiting={t("Loading your games")}
        read={async (page) => {
          const { sessions, next } = await account[list]({ ...page, limit: SESSIONS_SHOWN });
          return { items: sessions, next };
        }}
        empty={
          <Notice kind="empty" title={list === "history" ? t("No finished games") : t("No open games")}>
            <a class="button" href={paths.home}>
              {t("Choose a game")}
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
  const { title } = findGame(game);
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
          {t("Continue")}
        </a>
      )}
    </li>
  );
}
