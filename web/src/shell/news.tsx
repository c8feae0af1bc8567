import type { Ban, Notice } from "fairdeal-client";
import type { JSX } from "preact";
import { useLastValue, useLive } from "../design/live.ts";
import { t } from "../language/text.ts";
import { Form } from "../parts/form.tsx";
import { NoticeRow } from "../parts/notice-row.tsx";
import { clientEvents, getClient, hasPlayer, refreshPlayer } from "./client.ts";
import { useEventCount } from "./events.ts";
import type { Route } from "./router.ts";

/** Every open page asks, and there is seldom any. */
const NEWS_EVERY_MS = 15_000;

interface News {
  readonly ban: Ban | null;
  readonly unseen: readonly Notice[];
}

const NO_NEWS: News = { ban: null, unseen: [] };

/** What has been done to this browser's player. It is read on each new page, and not during a game. */
export function useNews(route: Route | undefined): News & { reload: () => void } {
  const changes = useEventCount(clientEvents, "player");
  const pace = { everyMs: NEWS_EVERY_MS, until: () => Boolean(route?.fullScreen) };
  const load = useLastValue(useLive(readNews, [changes, route], pace));
  return { ...(load.state === "ready" ? load.value : NO_NEWS), reload: load.reload };
}

async function readNews(signal: AbortSignal): Promise<News> {
  if (!hasPlayer()) return NO_NEWS;
  const { account } = await getClient();
  const { notices } = await account.notices({ show: "unseen", signal });
  // A notice may tell of a new name or a ban, and a ban may have been lifted.
  if (notices.length > 0 || account.ban) await refreshPlayer();
  return { ban: account.ban, unseen: notices };
}

export function UnseenNotices({
  notices,
  onSeen,
}: {
  notices: readonly Notice[];
  onSeen: () => void;
}): JSX.Element | null {
  const [newest] = notices;
  if (newest === undefined) return null;
  const markSeen = async (): Promise<void> =>
    (await getClient()).account.markNoticesSeen(newest.id).then(onSeen);
  return (
    <section class="card site-notices" aria-label={t("New notices")} role="alert">
      <Form action={t("Got it")} variant="plain" onSubmit={markSeen}>
        <ul class="rows">{notices.map(NoticeRow)}</ul>
      </Form>
    </section>
  );
}
