import type { JSX } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { ErrorNotice } from "../design/notice.tsx";
import { t } from "../language/text.ts";
import { BannedPage } from "../pages/account/banned-page.tsx";
import { UnsavedRecoveryCode } from "../pages/account/recovery-code.tsx";
import { NotFound } from "../pages/not-found.tsx";
import { clientEvents } from "./client.ts";
import { Connected } from "./connected.tsx";
import { useEventCount } from "./events.ts";
import { Header } from "./header.tsx";
import "./shell.css";
import { UnseenNotices, useNews } from "./news.tsx";
import { paths } from "./paths.ts";
import { resolve, useHash } from "./router.ts";
import { ROUTES } from "./routes.tsx";

function SignedOutBanner(): JSX.Element | null {
  const times = useEventCount(clientEvents, "signed-out");
  const [dismissed, setDismissed] = useState(0);
  if (dismissed === times) return null;
  return (
    <div class="card site-banner" role="alert">
      <p>{t("Your sign-in is no longer valid, so you are playing as a new guest.")}</p>
      <a class="button" href={paths.signIn} onClick={() => setDismissed(times)}>
        {t("Sign in")}
      </a>
      <button class="button" onClick={() => setDismissed(times)}>
        {t("OK")}
      </button>
    </div>
  );
}

function OfflineBanner(): JSX.Element {
  useEventCount(window, "online");
  useEventCount(window, "offline");
  return (
    <div role="status">
      {!navigator.onLine && (
        <p class="site-offline">
          <Icon name="offline" /> {t("No connection. Your games and results are safe.")}
        </p>
      )}
    </div>
  );
}

export function App(): JSX.Element {
  const hash = useHash();
  const [fault, clearFault] = useErrorBoundary(reportError);
  const found = resolve(ROUTES, hash);
  const { ban, unseen, reload } = useNews(found?.route);
  const framed = ban !== null || !found?.route.fullScreen;
  const page = ban ? (
    <Connected>
      <BannedPage ban={ban} />
    </Connected>
  ) : (
    found?.page
  );
  const main = useRef<HTMLElement>(null);
  const shown = useRef(found?.route);
  useLayoutEffect(clearFault, [hash]);
  // As after a real page load, reading and tabbing begin at the top of the new page.
  useLayoutEffect(() => {
    if (shown.current === found?.route) return;
    shown.current = found?.route;
    main.current!.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  return (
    <>
      {framed && <OfflineBanner />}
      {framed && <Header hash={hash} />}
      {framed && !ban && <UnseenNotices notices={unseen} onSeen={reload} />}
      <main ref={main} tabIndex={-1}>
        {fault ? <ErrorNotice error={fault} retry={() => location.reload()} /> : (page ?? <NotFound />)}
      </main>
      <SignedOutBanner />
      <UnsavedRecoveryCode />
    </>
  );
}
