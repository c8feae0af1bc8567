import type { JSX } from "preact";
import { RARELY } from "../../design/live.ts";
import { t } from "../../language/text.ts";
import { NoticeRow } from "../../parts/notice-row.tsx";
import { PagedList } from "../../parts/paged-list.tsx";
import { Panel } from "../../parts/panel.tsx";
import { useConnection, useRead } from "../../shell/connected.tsx";

/** Most players never get a notice, and see no panel. */
export function Notices(): JSX.Element | null {
  const { account } = useConnection().client;
  const latest = useRead((_client, options) => account.notices({ ...options, limit: 1 }), [], RARELY);
  if (latest.state !== "ready" || latest.value.notices.length === 0) return null;
  return (
    <Panel title={t("Notices")} icon="alert">
      <PagedList
        waiting={t("Loading your notices")}
        read={(options) => account.notices(options).then(({ notices, next }) => ({ items: notices, next }))}
        pace={RARELY}
        empty={null}
      >
        {NoticeRow}
      </PagedList>
    </Panel>
  );
}
