import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { clientEvents } from "./client.ts";
import { useEventCount } from "./events.ts";
import { paths } from "./paths.ts";

export function SignedOutBanner(): JSX.Element | null {
  const times = useEventCount(clientEvents, "signed-out");
  const [dismissed, setDismissed] = useState(0);
  if (dismissed === times) return null;
  return (
    <div class="card site-banner" role="alert">
      <p>Your sign-in is no longer valid, so you are playing as a new guest.</p>
      <a class="button" href={paths.signIn} onClick={() => setDismissed(times)}>
        Sign in
      </a>
      <button class="button" onClick={() => setDismissed(times)}>
        OK
      </button>
    </div>
  );
}

export function OfflineBanner(): JSX.Element {
  useEventCount(window, "online");
  useEventCount(window, "offline");
  return (
    <div role="status">
      {!navigator.onLine && (
        <p class="site-offline">
          <Icon name="offline" /> No connection. Your games and results are safe on the server.
        </p>
      )}
    </div>
  );
}
