import type { JSX } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { ErrorNotice } from "../design/notice.tsx";
import { BannedPage } from "../pages/account/banned-page.tsx";
import { UnsavedRecoveryCode } from "../pages/account/recovery-code.tsx";
import { NotFound } from "../pages/not-found.tsx";
import { OfflineBanner, SignedOutBanner } from "./banners.tsx";
import { Connected } from "./connected.tsx";
import { Header } from "./header.tsx";
import { UnseenNotices, useNews } from "./news.tsx";
import { resolve, useHash } from "./router.ts";
import { ROUTES } from "./routes.tsx";
import "./shell.css";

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
