import type { AuditEntry } from "fairdeal-client/operator";
import type { ComponentChildren, JSX } from "preact";
import { When } from "../parts/time.tsx";
import { PlayerLink } from "./labels.tsx";
import { Page } from "./page.tsx";
import { Paged } from "./paged.tsx";
import { paths } from "./paths.ts";
import { Records } from "./records.tsx";

const ACTION_TITLES: Readonly<Record<AuditEntry["action"], string>> = {
  "result.release": "Released a result",
  "result.void": "Voided a result",
  "player.void_results": "Voided all results",
  "player.ban": "Banned",
  "player.unban": "Unbanned",
  "player.rename": "Renamed",
  "player.unlock_name": "Unlocked a name",
  "blocked_words.change": "Changed the blocked words",
  "player.segment": "Set the segment",
  "boosters.grant": "Granted boosters",
  "boosters.revoke": "Took boosters back",
  "review.close": "Closed a review",
  "tournament.create": "Created a tournament",
  "tournament.end": "Ended a tournament",
  "league.amend": "Amended a league's final places",
  "tournament.amend": "Amended final standings",
  "tournament.export": "Exported standings",
  "schedule.create": "Created a schedule",
  "schedule.stop": "Stopped a schedule",
  "board.export": "Exported a board",
  "analytics.export": "Exported analytics",
  "boards.recompute": "Recomputed the boards",
  "catalogue.publish": "Published the catalogue",
  "catalogue.rollback": "Rolled the catalogue back",
  "signing_key.rotate": "Rotated the signing key",
  "operator_key.rotate": "Rotated the operator key",
  "operator_key.create": "Made a key",
  "operator_key.revoke": "Revoked a key",
  "webhook.create": "Added a webhook",
  "webhook.resume": "Resumed a webhook",
  "webhook.delete": "Removed a webhook",
  "database.restore": "Restored the database",
};

export function AuditPage(): JSX.Element {
  return (
    <Page title="Audit log" lead="Newest first">
      <div class="card stack">
        <AuditLog />
      </div>
    </Page>
  );
}

/** All of it, or what concerns one player. */
export function AuditLog({ player }: { player?: string }): JSX.Element {
  return (
    <Paged read={(operator, options) => operator.audit({ ...options, player })}>
      {({ entries }) => (
        <Records
          rows={entries}
          keyOf={({ id }) => id}
          empty="Nothing yet."
          columns={{
            Action: ({ action }) => <strong>{ACTION_TITLES[action]}</strong>,
            Time: ({ at }) => <When at={at} />,
            By: ({ operator, address }) => (
              <div>
                {operator}
                <small class="muted">{address ?? "The server itself"}</small>
              </div>
            ),
            About: about,
          }}
        />
      )}
    </Paged>
  );
}

function about({ player, subject, note, details: { name, ...details } }: AuditEntry): ComponentChildren {
  const facts = Object.entries(details).map(
    ([fact, value]) => `${fact.replace(/[A-Z]/g, " $&").toLowerCase()}: ${value}`,
  );
  if (player === null && subject === null && facts.length === 0) return null;
  return (
    <div>
      {player === null ? (name ?? subject) : <PlayerLink id={player.id} name={player.name ?? player.id} />}
      <small class="muted">
        {player && subject && (
          <>
            <a href={paths.review(player.id, subject)}>Replay</a>,{" "}
          </>
        )}
        {facts.join(", ")}
      </small>
      {note && (
        <small>
          Private note: <bdi>{note}</bdi>
        </small>
      )}
    </div>
  );
}
