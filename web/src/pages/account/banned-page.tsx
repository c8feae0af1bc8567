import type { Ban } from "fairdeal-client";
import type { JSX } from "preact";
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
        title="This account is banned"
        lead={`Since ${formatDay(at)}. You cannot play with it until the operator of this site lifts the ban.`}
      />
      <div class="stack">
        <div class="card">
          {reason === null ? <p class="muted">The operator gave no reason.</p> : <Reason text={reason} />}
        </div>
        <WhileBanned />
        <Notices />
      </div>
    </div>
  );
}
