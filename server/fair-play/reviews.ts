import { sql } from "kysely";
import type { SelectQueryBuilder } from "kysely";
import type {
  CitedResult,
  ClosedReview,
  Finding,
  FindingKind,
  FindingPage,
  Review,
  ReviewPage,
  ReviewQuery,
} from "../../shared/protocol/integrity.ts";
import { HOLD_KINDS } from "../../shared/protocol/integrity.ts";
import { setUnderHold } from "../accounts/trust.ts";
import type { Core } from "../platform/core.ts";
import { greatest } from "../platform/database/dialect.ts";
import type { Db, Tx } from "../platform/database/store.ts";
import type { Tables } from "../platform/database/tables.ts";
import { pageOf } from "../platform/http/paging.ts";
import { pace } from "../platform/pacing/pace.ts";
import { presetNameOf } from "../play/catalogue/edition-key.ts";
import { lockKeys, playerKey } from "../play/results/locks.ts";
import { LEAST_STAKE } from "./stake.ts";
import type { FindingRow } from "./tables.ts";

/** What a check concludes about a player. */
export interface Suspicion {
  readonly kind: FindingKind;
  readonly reason: string;
  readonly sessionIds: readonly string[];
}

/** A suspicion of a player. `subject` is what it is about, such as a session, a preset or an opponent. */
export interface Charge extends Suspicion {
  readonly playerId: string;
  readonly subject: string;
  readonly stake?: number;
  readonly report?: Pick<FindingRow, "reporter_id" | "comment">;
}

/** The holds that say more of the player than of one result. Such players are paired only with each other. */
const DAMNING: readonly FindingKind[] = ["impossible_pace", "unlikely_play"];
/** A place in the queue is one number, so that it can be a cursor: the stake, downwards, and then the order of arrival. */
const QUEUE_ORDER = sql<number>`((100 - stake) * 1000000000000 + place)`;
/** Of each sort, in one review. More than an operator reads before deciding. */
const FINDINGS_SHOWN = 20;

/** The findings, and the queue of players who have open ones. Every `tx` must come from the ledger, and to close any must have their player's key. */
export class Reviews {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  /** Queues a player, unless the same thing waits for an operator, or one has closed it on some of this evidence. */
  async open(tx: Tx, charge: Charge): Promise<void> {
    const { db } = tx;
    const { playerId, kind, subject, reason, sessionIds, report, stake = LEAST_STAKE } = charge;
    // It may be about the rival of the player whose result is examined.
    await lockKeys(tx, [playerKey(playerId)]);
    const about = { player_id: playerId, kind, subject };
    const latest = await db
      .selectFrom("findings")
      .select(["closed_at", "session_ids"])
      .where((eb) => eb.and(about))
      .orderBy("id", "desc")
      .limit(1)
      .executeTakeFirst();
    const holds = HOLD_KINDS.some((each) => each === kind);
    const isAnswered = !holds && latest && citedBy(latest).some((id) => sessionIds.includes(id));
    if (latest?.closed_at === null || isAnswered) return;
    const now = this.#core.clock.now();
    const { id } = await db
      .insertInto("findings")
      .values({ ...about, ...report, reason, session_ids: JSON.stringify(sessionIds), found_at: now })
      .returning("id")
      .executeTakeFirstOrThrow();
    await db
      .insertInto("reviews")
      .values({ player_id: playerId, place: id, opened_at: now, stake })
      .onConflict((conflict) =>
        conflict
          .column("player_id")
          .doUpdateSet({ stake: greatest(db, sql.ref("reviews.stake"), sql.ref("excluded.stake")) }),
      )
      .execute();
    if (DAMNING.includes(kind) && this.#core.settings.autoHold) await setUnderHold(tx, playerId, true);
  }

  async close(tx: Tx, playerId: string, through = Number.MAX_SAFE_INTEGER): Promise<ClosedReview> {
    const { numUpdatedRows } = await tx.db
      .updateTable("findings")
      .set({ closed_at: this.#core.clock.now() })
      .where("player_id", "=", playerId)
      .where("id", "<=", through)
      .where("kind", "not in", HOLD_KINDS)
      .where("closed_at", "is", null)
      .executeTakeFirstOrThrow();
    return { closed: Number(numUpdatedRows), stillOpen: await stillQueued(tx.db, playerId) };
  }

  /** For held results that have been released or voided. */
  async closeHeld(tx: Tx, playerId: string, sessionIds: readonly string[]): Promise<void> {
    const { db } = tx;
    const closing = db
      .updateTable("findings")
      .set({ closed_at: this.#core.clock.now() })
      .where("player_id", "=", playerId)
      .where("closed_at", "is", null);
    await closing.where("kind", "in", HOLD_KINDS).where("subject", "in", sessionIds).execute();
    const held = heldFindings(db, playerId).select("id").limit(1);
    if (!(await held.where("kind", "in", DAMNING).executeTakeFirst()))
      await setUnderHold(tx, playerId, false);
    if (!(await held.executeTakeFirst())) await closing.where("kind", "=", "appeal").execute();
    await stillQueued(db, playerId);
  }

  async queue({ cursor = "0", limit }: ReviewQuery): Promise<ReviewPage> {
    const rows = await this.#core.store.db
      .selectFrom("reviews")
      .select(["player_id", QUEUE_ORDER.as("place")])
      .where(QUEUE_ORDER, ">", Number(cursor))
      .orderBy(QUEUE_ORDER)
      .limit(limit + 1)
      .execute();
    const { page, next } = pageOf(rows, limit, ({ place }) => place);
    const reviews: Review[] = [];
    for (const { player_id } of page) {
      const review = await this.of(player_id);
      if (review !== null) reviews.push(review);
      await pace();
    }
    return { reviews, next };
  }

  async size(): Promise<number> {
    const { size } = await this.#core.store.db
      .selectFrom("reviews")
      .select((eb) => eb.fn.countAll().as("size"))
      .executeTakeFirstOrThrow();
    return Number(size);
  }

  async of(playerId: string): Promise<Review | null> {
    const { db } = this.#core.store;
    const row = await db
      .selectFrom("reviews")
      .innerJoin("players", "players.id", "reviews.player_id")
      .select(["name", "created_at", "banned_at", "opened_at", "stake"])
      .where("player_id", "=", playerId)
      .executeTakeFirst();
    if (row === undefined) return null;
    const open = db
      .selectFrom("findings")
      .selectAll()
      .where("player_id", "=", playerId)
      .where("closed_at", "is", null)
      .limit(FINDINGS_SHOWN + 1);
    const findings = await open.where("kind", "not in", HOLD_KINDS).orderBy("id", "desc").execute();
    const held = await open.where("kind", "in", HOLD_KINDS).orderBy("id").execute();
    return {
      player: { id: playerId, name: row.name, createdAt: row.created_at, banned: row.banned_at !== null },
      openedAt: row.opened_at,
      stake: row.stake,
      findings: await described(db, findings.slice(0, FINDINGS_SHOWN)),
      held: await described(db, held.slice(0, FINDINGS_SHOWN)),
      more: Math.max(findings.length, held.length) > FINDINGS_SHOWN,
    };
  }

  async findingsOf(playerId: string, { cursor, limit }: ReviewQuery): Promise<FindingPage> {
    const { db } = this.#core.store;
    const rows = await db
      .selectFrom("findings")
      .selectAll()
      .where("player_id", "=", playerId)
      .where("id", "<", Number(cursor ?? Number.MAX_SAFE_INTEGER))
      .orderBy("id", "desc")
      .limit(limit + 1)
      .execute();
    const { page, next } = pageOf(rows, limit, ({ id }) => id);
    return { findings: await described(db, page), next };
  }
}

/** One for each result of a player's that is held. */
export function heldFindings(db: Db, playerId: string): SelectQueryBuilder<Tables, "findings", object> {
  return db
    .selectFrom("findings")
    .where("player_id", "=", playerId)
    .where("closed_at", "is", null)
    .where("kind", "in", HOLD_KINDS);
}

/** Takes a player with no open finding out of the queue. */
async function stillQueued(db: Db, playerId: string): Promise<boolean> {
  const open = await db
    .selectFrom("findings")
    .select("id")
    .where("player_id", "=", playerId)
    .where("closed_at", "is", null)
    .limit(1)
    .executeTakeFirst();
  if (open === undefined) await db.deleteFrom("reviews").where("player_id", "=", playerId).execute();
  return open !== undefined;
}

function citedBy({ session_ids }: Pick<FindingRow, "session_ids">): string[] {
  return JSON.parse(session_ids) as string[];
}

async function described(db: Db, rows: readonly FindingRow[]): Promise<Finding[]> {
  if (rows.length === 0) return [];
  const cited = rows.map(citedBy);
  const results = await db
    .selectFrom("sessions")
    .select(["id as sessionId", "player_id as playerId", "game", "preset", "mode"])
    .select(["outcome", "score", "status", "finished_at as finishedAt"])
    .where("id", "in", cited.flat())
    .where("finished_at", "is not", null)
    .$castTo<CitedResult>()
    .execute();
  const reporters = await db
    .selectFrom("players")
    .select(["id", "name"])
    .where(
      "id",
      "in",
      rows.map((row) => row.reporter_id ?? row.player_id),
    )
    .execute();
  const resultOf = new Map(
    results.map((result) => [result.sessionId, { ...result, preset: presetNameOf(result.preset) }]),
  );
  const nameOf = new Map(reporters.map(({ id, name }) => [id, name]));
  return rows.map(({ id, kind, reason, reporter_id, comment, found_at, closed_at }, index) => ({
    id,
    kind,
    reason,
    results: cited[index]!.flatMap((sessionId) => resultOf.get(sessionId) ?? []),
    report:
      reporter_id === null
        ? null
        : { reporterId: reporter_id, reporterName: nameOf.get(reporter_id) ?? "", comment: comment ?? "" },
    foundAt: found_at,
    closedAt: closed_at,
  }));
}
