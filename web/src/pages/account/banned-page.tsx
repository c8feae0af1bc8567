import type { Ban } from "fairdeal-client";
import type { JSX } from "preact";
import { t } from "../../language/text.ts";
import { Reason } from "../../parts/notice-row.tsx";
import { Heading } from "../../parts/panel.tsx";
import { formatDay } from "../../parts/time.tsx";
import { Notices } from "../profile/notices.tsx";
import { WhileBanned } from "./settings.tsx";

/** Stands in for every page while the player is banned. */
export function BannedPage({ ban: { at, reason } }: { ban: Ban }): JSX.Element {
  return (
    <div class="page narrow">
      <Heading
        title={t("This account is banned")}
        lead={t("Since {day}. You cannot play with it until the operator of this site lifts the ban.", {
          day: formatDay(at),
        })}
      />
      <div class="stack">
        <div class="card">
          {reason === null ? (
            <p class="muted">{t("The operator gave no reason.")}</p>
          ) : (
            <Reason text={reason} />
          )}
        </div>
        <WhileBanned />
        <Notices />
      </div>
    </div>
  );
}
