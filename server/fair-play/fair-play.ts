import type {
  ClosedReview,
  FindingPage,
  Review,
  ReviewPage,
  ReviewQuery,
} from "../../shared/protocol/integrity.ts";
import type { Boards } from "../competition/boards/boards.ts";
import type { Matches } from "../competition/matches/matches.ts";
import type { Feature } from "../platform/core.ts";
import type { Tx } from "../platform/database/store.ts";
import type { GameCore } from "../play/core.ts";
import type { Effect, Ledger, LedgerEntry } from "../play/results/ledger.ts";
import type { Ending, Settlement } from "../play/results/settlement.ts";
import type { Sessions } from "../play/sessions/sessions.ts";
import { imposeCooldowns } from "./cooldowns.ts";
import { noteDecisions } from "./dossiers.ts";
import { Examiner } from "./examiner.ts";
import { Holds } from "./holds.ts";
import { reportRoute } from "./reports.ts";
import { Reviews } from "./reviews.ts";
import { comparisonRoute, holdRoutes } from "./routes.ts";
import type { Screen } from "./screen.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
  readonly settlement: Settlement;
  readonly screen: Screen;
  readonly boards: Boards;
  readonly sessions: Sessions;
  readonly matches: Matches;
}

export interface Integrity extends Feature {
  readonly queueHeld: Effect<Ending>;
  readonly closeDecided: Effect<LedgerEntry>;
  readonly countWalkouts: Effect<Ending>;
  /** The players with open findings, those with most at stake first. */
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

/** Nobody waits for it, and results that have gathered share a commit. */
const EXAMINE_EVERY_MS = 5000;

export async function createIntegrity(services: Needs): Promise<Integrity> {
  const { core, ledger, settlement, screen } = services;
  const reviews = new Reviews(core);
  const holds = new Holds(core, settlement, reviews);
  const closeDecided: Effect<LedgerEntry> = async (tx, entries) => {
    await noteDecisions(tx, entries);
    const decided = entries.filter(({ previousStatus }) => previousStatus === "held");
    for (const [playerId, own] of Map.groupBy(decided, ({ row }) => row.player_id))
      await reviews.closeHeld(
        tx,
        playerId,
        own.map(({ row }) => row.id),
      );
  };
  const examiner = new Examiner({ ...services, reviews, holds });
  core.jobs.add({
    name: "integrity",
    everyMs: EXAMINE_EVERY_MS,
    shared: true,
    run: () => examiner.catchUp(),
  });
  return {
    queueHeld: (tx, endings) => holds.noteScreened(tx, endings),
    closeDecided,
    countWalkouts: imposeCooldowns(services),
    routes: [
      reportRoute(services, reviews),
      ...holdRoutes(core, ledger, holds),
      comparisonRoute(core, screen.population),
    ],
    queue: (query) => reviews.queue(query),
    queueSize: () => reviews.size(),
    review: (playerId) => reviews.of(playerId),
    findings: (playerId, query) => reviews.findingsOf(playerId, query),
    closeReview: (tx, playerId, through) => reviews.close(tx, playerId, through),
  };
}
