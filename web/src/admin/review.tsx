import type { PlayerDetail, Review } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { counted } from "../design/format.ts";
import { Loaded } from "../design/load.tsx";
import { Panel } from "../parts/panel.tsx";
import { Action } from "./action.tsx";
import { Comparisons } from "./comparison.tsx";
import { Evidence } from "./evidence.tsx";
import { Findings } from "./findings.tsx";
import { useRead } from "./operator.ts";
import { Page } from "./page.tsx";
import { paths } from "./paths.ts";
import { PlayerActions } from "./player-actions.tsx";

interface ReviewProps {
  playerId: string;
  sessionId: string | undefined;
}

export function ReviewPage({ playerId, sessionId }: ReviewProps): JSX.Element {
  const detail = useRead((operator, signal) => operator.player(playerId, { signal }));
  return (
    <Loaded load={detail} waiting="Loading the review">
      {(value) => <Case {...value} sessionId={sessionId} />}
    </Loaded>
  );
}

function Case({ player, review, sessionId }: PlayerDetail & Pick<ReviewProps, "sessionId">): JSX.Element {
  const open = review ? [...review.held, ...review.findings] : [];
  const cited = open.flatMap(({ results }) => results);
  // Kept, so that the game stays on the table once a decision has closed its finding.
  const first = useRef((cited.find(({ playerId }) => playerId === player.id) ?? cited[0])?.sessionId);
  const shown = sessionId ?? first.current;
  return (
    <Page
      title={player.name}
      actions={
        <>
          <a class="button" href={paths.player(player.id)}>
            History
          </a>
          <PlayerActions player={player} />
        </>
      }
    >
      <div class="columns">
        {shown === undefined ? (
          <p class="card muted">No open finding cites a game. Choose one from their history.</p>
        ) : (
          <Evidence key={shown} sessionId={shown} playerId={player.id} />
        )}
        <div class="stack">
          <Comparisons playerId={player.id} shown={shown} />
          <Panel title="Reasons" aside={review && review.findings.length > 0 && <CloseReview {...review} />}>
            {review ? (
              <Findings findings={open} playerId={player.id} shown={shown} />
            ) : (
              <p class="muted">
                Nothing about this player waits for review. <a href={paths.reviews}>Go to the queue</a>
              </p>
            )}
            {review?.more && <p class="muted">Their history lists more.</p>}
          </Panel>
        </div>
      </div>
    </Page>
  );
}

function CloseReview({ player, findings }: Review): JSX.Element {
  const through = Math.max(...findings.map(({ id }) => id));
  return (
    <Action
      label="Close review"
      title="Close this review?"
      run={async (operator) => {
        const { closed, stillOpen } = await operator.closeReview(player.id, { through });
        return `Closed ${counted(closed, "finding")}.${stillOpen ? " A held result or a newer finding still waits." : ""}`;
      }}
    >
      <p>
        Its findings and reports, older ones included, are closed. No result changes, and held ones stay in
        the queue until you release or void them.
      </p>
    </Action>
  );
}
