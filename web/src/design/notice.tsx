import { FairdealError } from "fairdeal-client";
import type { ComponentChildren, JSX } from "preact";
import { formatWait, MINUTE_MS } from "./format.ts";
import { Icon } from "./icon.tsx";

const ICONS = { loading: "loading", empty: "empty", offline: "offline", error: "alert" } as const;

interface NoticeProps {
  kind: keyof typeof ICONS;
  /** What is happening. */
  title: string;
  /** What to do about it. */
  text?: string | undefined;
  /** Buttons and links. */
  children?: ComponentChildren;
}

export function Notice({ kind, title, text, children }: NoticeProps): JSX.Element {
  return (
    <div class={`notice ${kind}`} role={kind === "error" || kind === "offline" ? "alert" : "status"}>
      <Icon name={ICONS[kind]} />
      <h2>{title}</h2>
      {text && <p class="muted">{text}</p>}
      {children && <div class="row">{children}</div>}
    </div>
  );
}

/** A failure in a player's words. The server's own messages are written for people. */
export function explain(error: unknown): Pick<NoticeProps, "kind" | "title"> & { text: string } {
  if (!(error instanceof FairdealError)) {
    return { kind: "error", title: "Something went wrong", text: "Reload the page and try again." };
  }
  if (error.code === "auth.invalid" || error.code === "auth.revoked") {
    return {
      kind: "error",
      title: "You have been signed out",
      text: "Reload the page to go on as a guest, or to sign in.",
    };
  }
  if (error.code === "network.unreachable") {
    const title = navigator.onLine ? "The server is not answering" : "You are offline";
    return { kind: "offline", title, text: "Check your connection, then try again." };
  }
  const { message, retryAfterMs = 0 } = error;
  return {
    kind: "error",
    title: error.retryable ? "The server is busy" : "That did not work",
    text: retryAfterMs < MINUTE_MS ? message : `${message} You can try again in ${formatWait(retryAfterMs)}.`,
  };
}

interface ErrorNoticeProps {
  error: unknown;
  retry?: (() => void) | undefined;
  children?: ComponentChildren;
}

export function ErrorNotice({ error, retry, children }: ErrorNoticeProps): JSX.Element {
  return (
    <Notice {...explain(error)}>
      {retry && (
        <button class="button primary" onClick={retry}>
          Try again
        </button>
      )}
      {children}
    </Notice>
  );
}
