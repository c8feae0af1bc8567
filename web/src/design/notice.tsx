import { FairdealError } from "fairdeal-client";
import type { ComponentChildren, JSX } from "preact";
import { errorText } from "../language/errors.ts";
import { t } from "../language/text.ts";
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

/** A failure in a player's words. */
export function explain(error: unknown): Pick<NoticeProps, "kind" | "title"> & { text: string } {
  if (!(error instanceof FairdealError)) {
    return { kind: "error", title: t("Something went wrong"), text: t("Reload the page and try again.") };
  }
  if (error.code === "auth.invalid" || error.code === "auth.revoked") {
    return {
      kind: "error",
      title: t("You have been signed out"),
      text: t("Reload the page to go on as a guest, or to sign in."),
    };
  }
  if (error.code === "network.unreachable") {
    const title = navigator.onLine ? t("The server is not answering") : t("You are offline");
    return { kind: "offline", title, text: t("Check your connection, then try again.") };
  }
  const { retryAfterMs = 0 } = error;
  const message = errorText(error);
  return {
    kind: "error",
    title: error.retryable ? t("The server is busy") : t("That did not work"),
    text:
      retryAfterMs < MINUTE_MS
        ? message
        : t("{message} You can try again in {time}.", {
            message,
            time: formatWait(retryAfterMs),
          }),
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
          {t("Try again")}
        </button>
      )}
      {children}
    </Notice>
  );
}
