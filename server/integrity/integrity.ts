import type {
  ClosedReview,
  FindingPage,
  Review,
  ReviewPage,
  ReviewQuery,
} from "../../shared/protocol/integrity.ts";
import type { Feature } from "../core.ts";
import type { Tx } from "../database/store.ts";
import type { Services } from "../services.ts";
import { Reviews } from "./reviews.ts";

export interface Integrity extends Feature {
  /** The players with open findings, the longest waiting first. */
  queue(query: ReviewQuery): Promise<ReviewPage>;
  queueSize(): Promise<number>;
  /** Null for a player who is not in the queue. */
  review(playerId: string): Promise<Review | null>;
  /** Open and closed, the newest first. */
  findings(playerId: string, query: ReviewQuery): Promise<FindingPage>;
  /**
   * Closes a player's findings up to the id `through`, which spares any that the operator has not
   * seen. A held result stays queued until it is released or voided. `tx` must come from the ledger.
   */
  closeReview(tx: Tx, playerId: string, through?: number): Promise<ClosedReview>;
}

export async function createIntegrity({
  core,
  ledger,
}: Pick<Services, "core" | "ledger">): Promise<Integrity> {
  const reviews = new Reviews(core);
  ledger.listen(async (tx, { row, previousStatus }) => {
    if (previousStatus === "held") await reviews.closeHeld(tx, row.player_id, row.id);
    if (row.status !== "held") return;
    const reason = `${row.moves} moves in ${row.elapsed_ms} ms.`;
    await reviews.open(tx, row.player_id, {
      kind: "impossible_pace",
      subject: row.id,
      reason,
      sessionIds: [row.id],
    });
  });
  return {
    routes: [],
    queue: (query) => reviews.queue(query),
    queueSize: () => reviews.size(),
    review: (playerId) => reviews.of(playerId),
    findings: (playerId, query) => reviews.findingsOf(playerId, query),
    closeReview: (tx, playerId, through) => reviews.close(tx, playerId, through),
  };
}
