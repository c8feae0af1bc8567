import type { HoldKind, HoldState } from "../../shared/protocol/integrity.ts";
import { notify } from "../accounts/notices.ts";
import type { Core } from "../platform/core.ts";
import type { Db, Tx } from "../platform/database/store.ts";
import { ApiError } from "../platform/http/api-error.ts";
import type { Ending, Settlement } from "../play/results/settlement.ts";
import type { FinishedRow } from "../play/sessions/row.ts";
import { shareBeatenBy } from "./evidence/norms.ts";
import type { Norms } from "./evidence/norms.ts";
import { heldFindings } from "./reviews.ts";
import type { Reviews } from "./reviews.ts";
import { APPEAL_STAKE, stakeOf } from "./stake.ts";

export interface NewHold {
  readonly sessionId: string;
  readonly kind: HoldKind;
  readonly reason: string;
  /** Other sessions that it rests on. */
  readonly alsoCites?: readonly string[];
}

/** Holds results and lifts holds, with the finding and the notice that go with each. Every `tx` must come from the ledger. */
export class Holds {
  readonly #core: Core;
  readonly #settlement: Settlement;
  readonly #reviews: Reviews;

  constructor(core: Core, settlement: Settlement, reviews: Reviews) {
    this.#core = core;
    this.#settlement = settlement;
    this.#reviews = reviews;
  }

  /** For results that are held as they settle. The player sees each one's status, so only the first brings a notice. */
  async noteScreened(tx: Tx, endings: readonly Ending[]): Promise<void> {
    for (const { row, hold } of endings) {
      if (!hold) continue;
      if (!(await heldFindings(tx.db, row.player_id).select("id").limit(1).executeTakeFirst()))
        await this.#tell(tx, "result_held", [row]);
      await this.#queue(
        tx,
        row,
        { sessionId: row.id, kind: hold.kind as HoldKind, reason: hold.reason },
        null,
      );
    }
  }

  /** Of one player's accepted results. */
  async impose(tx: Tx, holds: readonly NewHold[], norms: Norms | null): Promise<void> {
    const rows: FinishedRow[] = [];
    for (const hold of holds) {
      const row = await this.#settlement.correct(tx, hold.sessionId, "held");
      if (row === null) continue;
      await this.#queue(tx, row, hold, norms && shareBeatenBy(row.score, norms));
      rows.push(row);
    }
    await this.#tell(tx, "result_held", rows);
  }

  /** Of one player's held results. */
  async lift(tx: Tx, sessionIds: readonly string[]): Promise<void> {
    const rows: (FinishedRow | null)[] = [];
    for (const id of sessionIds) rows.push(await this.#settlement.correct(tx, id, "accepted"));
    await this.#tell(
      tx,
      "hold_lifted",
      rows.filter((row) => row !== null),
    );
  }

  async stateOf(playerId: string, db = this.#core.store.db): Promise<HoldState> {
    const { held } = await heldFindings(db, playerId)
      .select((eb) => eb.fn.countAll().as("held"))
      .executeTakeFirstOrThrow();
    const latest = await this.#latestHeld(db, playerId);
    const appeal = await db
      .selectFrom("findings")
      .select("closed_at")
      .where((eb) => eb.and({ player_id: playerId, kind: "appeal" }))
      .where((eb) => eb("closed_at", "is", null).or("subject", "=", latest ?? ""))
      .orderBy("id", "desc")
      .limit(1)
      .executeTakeFirst();
    const review = appeal === undefined ? "none" : appeal.closed_at === null ? "requested" : "answered";
    return { held: Number(held), review };
  }

  /** Moves a held player up the queue. Asking again changes nothing until another result is held. */
  async appeal(tx: Tx, playerId: string): Promise<HoldState> {
    const latest = await this.#latestHeld(tx.db, playerId);
    if (latest === undefined) throw new ApiError("hold.none");
    if ((await this.stateOf(playerId, tx.db)).review === "none") {
      const reason = "The player asks for their held results to be reviewed.";
      const about = { playerId, subject: latest, sessionIds: [latest] };
      await this.#reviews.open(tx, { ...about, kind: "appeal", reason, stake: APPEAL_STAKE });
    }
    return this.stateOf(playerId, tx.db);
  }

  async #latestHeld(db: Db, playerId: string): Promise<string | undefined> {
    return (
      await heldFindings(db, playerId).select("subject").orderBy("id", "desc").limit(1).executeTakeFirst()
    )?.subject;
  }

  #queue(
    tx: Tx,
    row: FinishedRow,
    { kind, reason, alsoCites = [] }: NewHold,
    beaten: number | null,
  ): Promise<void> {
    const about = { playerId: row.player_id, subject: row.id, sessionIds: [row.id, ...alsoCites] };
    return this.#reviews.open(tx, { ...about, kind, reason, stake: stakeOf(row, beaten) });
  }

  async #tell(tx: Tx, kind: "result_held" | "hold_lifted", rows: readonly FinishedRow[]): Promise<void> {
    const row = rows.at(-1);
    if (row)
      await notify(tx, { playerId: row.player_id, kind, at: this.#core.clock.now(), sessionId: row.id });
  }
}
