import type { Review } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { When } from "../parts/time.tsx";
import { PlayerLink } from "./labels.tsx";
import { Page } from "./page.tsx";
import { Paged } from "./paged.tsx";
import { paths } from "./paths.ts";
import { Records } from "./records.tsx";
import { FINDING_TITLES } from "./words.ts";

export function ReviewQueue(): JSX.Element {
  return (
    <Page title="Review queue" lead="Most at stake first">
      <div class="card stack">
        <Paged read={(operator, options) => operator.reviews(options)}>
          {({ reviews }) => (
            <Records
              rows={reviews}
              keyOf={({ player }) => player.id}
              empty="Nobody is waiting for review."
              columns={{
                Player: ({ player }) => (
                  <div class="row">
                    <PlayerLink id={player.id} name={player.name} />
                    {player.banned && <span class="badge bad">Banned</span>}
                  </div>
                ),
                Reasons: (review) => <Reasons {...review} />,
                Stake: ({ stake }) => (
                  <meter min={0} max={100} value={stake} aria-label={`${stake} of 100`} />
                ),
                "Waiting since": ({ openedAt }) => <When at={openedAt} />,
              }}
              actions={({ player }) => (
                <a class="button" href={paths.review(player.id)}>
                  Review
                </a>
              )}
            />
          )}
        </Paged>
      </div>
    </Page>
  );
}

function Reasons({ held, findings, more }: Review): JSX.Element {
  return (
    <div class="row">
      {held.length > 0 && <span class="badge held">{held.length} held</span>}
      {[...new Set(findings.map(({ kind }) => kind))].map((kind) => (
        <span key={kind} class="badge">
          {FINDING_TITLES[kind]}
        </span>
      ))}
      {more && <span class="muted">and more</span>}
    </div>
  );
}
