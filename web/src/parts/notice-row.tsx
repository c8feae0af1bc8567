import type { Notice } from "fairdeal-client";
import type { JSX } from "preact";
import { noticeText } from "../language/notices.ts";
import { t } from "../language/text.ts";
import { paths } from "../shell/paths.ts";
import { When } from "./time.tsx";
import "./parts.css";

/** A notice to the player, as an item of `.rows`. */
export function NoticeRow({ id, kind, text, reason, at, sessionId }: Notice): JSX.Element {
  return (
    <li key={id}>
      <div class="summary">
        <p>{noticeText({ kind, text })}</p>
        {reason && <Reason text={reason} />}
        <small class="muted">
          <When at={at} />
        </small>
      </div>
      {sessionId && <a href={paths.replay(sessionId)}>{t("See the game")}</a>}
    </li>
  );
}

/** What an operator wrote for the player. */
export function Reason({ text }: { text: string }): JSX.Element {
  return (
    <p class="operator-reason">
      <span class="muted">{t("The reason given:")}</span> <bdi>{text}</bdi>
    </p>
  );
}
