import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ErrorNotice, Notice } from "../design/notice.tsx";
import { clientEvents } from "./client.ts";
import { Header } from "./header.tsx";
import { paths } from "./paths.ts";
import { resolve, useHash } from "./router.ts";
import { ROUTES } from "./routes.tsx";
import "./shell.css";

export function App(): JSX.Element {
  const hash = useHash();
  const [fault, clearFault] = useErrorBoundary(reportError);
  const found = resolve(ROUTES, hash);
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
      {!found?.route.fullScreen && <Header />}
      <main ref={main} tabIndex={-1}>
        {fault ? (
          <ErrorNotice error={fault} retry={() => location.reload()} />
        ) : (
          (found?.page ?? <NotFound />)
        )}
      </main>
      <SignedOut />
    </>
  );
}

function NotFound(): JSX.Element {
  return (
    <Notice kind="empty" title="There is no such page" text="The link may be cut short or out of date.">
      <a class="button primary" href={paths.home}>
        Choose a game
      </a>
    </Notice>
  );
}

function SignedOut(): JSX.Element | null {
  const [shown, setShown] = useState(false);
  useEffect(() => clientEvents.addEventListener("signed-out", () => setShown(true)), []);
  if (!shown) return null;
  return (
    <div class="card site-banner" role="alert">
      <p>Your sign-in is no longer valid, so you are playing as a new guest.</p>
      <button class="button" onClick={() => setShown(false)}>
        OK
      </button>
    </div>
  );
}
