import type { JSX } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { ErrorNotice } from "../design/notice.tsx";
import { NotFound } from "../pages/not-found.tsx";
import { OfflineBanner, SignedOutBanner } from "./banners.tsx";
import { Header } from "./header.tsx";
import { resolve, useHash } from "./router.ts";
import { ROUTES } from "./routes.tsx";
import "./shell.css";

export function App(): JSX.Element {
  const hash = useHash();
  const [fault, clearFault] = useErrorBoundary(reportError);
  const found = resolve(ROUTES, hash);
  const framed = !found?.route.fullScreen;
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
      <main ref={main} tabIndex={-1}>
        {fault ? (
          <ErrorNotice error={fault} retry={() => location.reload()} />
        ) : (
          (found?.page ?? <NotFound />)
        )}
      </main>
      <SignedOutBanner />
    </>
  );
}
