import { isAborted } from "../../shared/session/session.ts";
import { markEstablished } from "../accounts/trust.ts";
import type { Boards } from "../competition/boards/boards.ts";
import type { Tx } from "../platform/database/store.ts";
import { inTimedBatches, pace } from "../platform/pacing/pace.ts";
import type { GameCore } from "../play/core.ts";
import { lastEntry } from "../play/results/ledger.ts";
import type { Ledger } from "../play/results/ledger.ts";
import { playerKey } from "../play/results/locks.ts";
import type { FinishedRow } from "../play/sessions/row.ts";
import { verdictOn } from "./company.ts";
import { contestCharges } from "./contest-checks.ts";
import { keyOf, readDossiers, saveDossiers } from "./dossiers.ts";
import type { Dossier, DossierKey } from "./dossiers.ts";
import { newlyEstablished } from "./establishment.ts";
import { shareBeatenBy, worthJudgingFrom } from "./evidence/norms.ts";
import type { Norms } from "./evidence/norms.ts";
import type { Reading } from "./evidence/reading.ts";
import { isGround, withGame } from "./evidence/record.ts";
import type { State } from "./evidence/record.ts";
import { explain } from "./evidence/verdict.ts";
import type { Holds } from "./holds.ts";
import type { Charge, Reviews } from "./reviews.ts";
import { isWeighed } from "./screen.ts";
import type { Screen } from "./screen.ts";
import { stakeOf } from "./stake.ts";

/** Results per commit. */
const BATCH = 32;
/** Entries looked at per commit, since the corrections among them may be any number. */
const STRETCH = 2000;
/** Per run, so that a long backlog does not hold up a shutdown. */
const MOST_BATCHES = 72;
/** The top of a board that is judged again whenever its norms are learnt afresh. */
const LEADERS = 200;

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
  readonly boards: Boards;
  readonly screen: Screen;
  readonly reviews: Reviews;
  readonly holds: Holds;
}

/** A new result, with all that can be worked out before locking its player. */
interface Examined {
  readonly row: FinishedRow;
  readonly charges: readonly Charge[];
  readonly weighed: { readonly reading: Reading; readonly norms: Norms } | null;
}

/** Follows the ledger in the background. It adds each win to its player's record, and acts on what the record shows. */
export class Examiner {
  readonly #needs: Needs;
  readonly #leadersJudgedBy = new WeakSet<Norms>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  async catchUp(): Promise<void> {
    for (let batches = 0; batches < MOST_BATCHES; batches++) if (!(await this.#examineBatch())) return;
  }

  /** Whether there may be more to do. */
  async #examineBatch(): Promise<boolean> {
    const { db } = this.#needs.core.store;
    const from = (await db.selectFrom("examined").select("entry").executeTakeFirst())?.entry ?? 0;
    const last = await lastEntry(db);
    if (last <= from) return false;
    const until = Math.min(last, from + STRETCH);
    const rows = await db
      .selectFrom("ledger")
      .innerJoin("sessions", "sessions.id", "session_id")
      .selectAll("sessions")
      .select(["entry", "ledger.status as settledAs"])
      .where("entry", ">", from)
      .where("entry", "<=", until)
      .where("previous_status", "is", null)
      .orderBy("entry")
      .limit(BATCH)
      .$castTo<FinishedRow & { entry: number; settledAs: FinishedRow["status"] }>()
      .execute();
    const to = rows.length === BATCH ? rows.at(-1)!.entry : until;

    const batch: Examined[] = [];
    for (const row of rows.filter((each) => !isAborted(each))) {
      await pace();
      const charges = await contestCharges(db, row);
      batch.push({ row: { ...row, status: row.settledAs }, charges, weighed: await this.#weigh(row) });
    }
    const keys = batch.map(({ row }) => playerKey(row.player_id));
    const isOurs = await this.#needs.ledger.transactionFor(keys, async (tx) => {
      const moved = await moveOn(tx, from, to);
      if (!moved) return false;
      await this.#record(tx, batch);
      await this.#establish(
        tx,
        batch.map(({ row }) => row.player_id),
      );
      return true;
    });
    for (const { row, weighed } of batch) if (weighed) await this.#judgeLeaders(row, weighed.norms);
    return isOurs && to < last;
  }

  async #weigh(row: FinishedRow): Promise<Examined["weighed"]> {
    if (!isWeighed(row)) return null;
    const { core, screen } = this.#needs;
    const norms = await screen.population.normsOf(row);
    try {
      return { reading: screen.takeReading(row), norms };
    } catch (error) {
      // Such as a game whose rules are gone. It must not hold up the results behind it.
      core.log.warn({ err: error, session: row.id }, "could not examine a replay");
      return null;
    }
  }

  async #record(tx: Tx, batch: readonly Examined[]): Promise<void> {
    const { core, holds, reviews } = this.#needs;
    const wins = batch.filter(({ weighed }) => weighed !== null).map(({ row }) => row);
    const dossiers = await readDossiers(tx.db, wins);
    const states = await statesOf(tx, wins);
    for (const { row, charges, weighed } of batch) {
      let state = states.get(row.id);
      for (const charge of charges) {
        const isToHold = charge.kind === "scouted_daily" && core.settings.autoHold;
        // Held already on a ground that later play would lift, which says nothing of scouting.
        if (isToHold && state && isGround(state)) state = "fixed";
        if (charge.kind === "scouted_daily" && isToHold && state === "accepted") {
          const { kind, reason, sessionIds } = charge;
          await holds.impose(tx, [{ sessionId: row.id, kind, reason, alsoCites: sessionIds.slice(1) }], null);
          state = "fixed";
        } else
          await reviews.open(
            tx,
            charge.kind === "scouted_daily" ? { ...charge, kind: "daily_scouting" } : charge,
          );
      }
      if (weighed === null) continue;
      const dossier = dossiers.get(keyOf(row))!;
      dossier.record = withGame(dossier.record, weighed.reading, state);
      await this.#judge(tx, dossier, weighed.norms, row);
    }
    await saveDossiers(tx, [...dossiers.values()]);
  }

  async #establish(tx: Tx, playerIds: readonly string[]): Promise<void> {
    const now = this.#needs.core.clock.now();
    for (const playerId of await newlyEstablished(tx.db, playerIds, now)) {
      await markEstablished(tx, playerId, now);
      await this.#needs.boards.admit(tx, playerId);
    }
  }

  /** Brings the results, and `dossier`, into line with the verdict. */
  async #judge(tx: Tx, dossier: Dossier, norms: Norms, latest?: FinishedRow): Promise<void> {
    const { core, holds, reviews } = this.#needs;
    const before = dossier.record;
    const verdict = await verdictOn(core, tx.db, dossier, norms);
    if (core.settings.autoHold) {
      dossier.record = before.map((win, index) => ({ ...win, state: verdict.wins[index]!.state }));
      const changed = verdict.wins.filter(
        ({ state }, index) => isGround(state) !== isGround(before[index]!.state),
      );
      // First, or the ledger's effects would take the lifting for an operator's.
      if (changed.length > 0) await saveDossiers(tx, [dossier]);
      const imposed = changed.flatMap((win) =>
        isGround(win.state) ? { sessionId: win.id, kind: win.state, reason: explain(verdict, win) } : [],
      );
      await holds.impose(tx, imposed, norms);
      await holds.lift(
        tx,
        changed.filter(({ state }) => state === "lifted").map(({ id }) => id),
      );
    }
    const suspectIds = verdict.suspect.map(({ id }) => id);
    const suspects = dossier.record.filter(({ id }) => suspectIds.includes(id));
    // Where any is held, or has been, the hold speaks for them all.
    if (!latest || !suspectIds.includes(latest.id) || suspects.some(({ state }) => state !== "accepted"))
      return;
    await reviews.open(tx, {
      playerId: dossier.player_id,
      kind: "unusual_play",
      subject: `${dossier.game} ${dossier.preset}`,
      reason: explain(verdict),
      sessionIds: suspectIds.toReversed(),
      stake: stakeOf(latest, shareBeatenBy(Math.max(...suspects.map(({ score }) => score)), norms)),
    });
  }

  /** A result that was accepted before the server knew its players may stand out now. */
  async #judgeLeaders({ game, preset }: DossierKey, norms: Norms): Promise<void> {
    if (norms.goods.length === 0 || this.#leadersJudgedBy.has(norms)) return;
    this.#leadersJudgedBy.add(norms);
    const { core, ledger } = this.#needs;
    const leaders = await core.store.db
      .selectFrom("dossiers")
      .select(["player_id", "game", "preset"])
      .where((eb) => eb.and({ game, preset }))
      .where("best", ">=", worthJudgingFrom(norms))
      .orderBy("best", "desc")
      .limit(LEADERS)
      .execute();
    for await (const keys of inTimedBatches(leaders)) {
      const players = keys.map(({ player_id }) => playerKey(player_id));
      await ledger.transactionFor(players, async (tx) => {
        for (const dossier of (await readDossiers(tx.db, keys)).values())
          await this.#judge(tx, dossier, norms);
      });
    }
  }
}

/** False if another node has examined these entries meanwhile. */
async function moveOn({ db }: Tx, from: number, to: number): Promise<boolean> {
  const moved = await db
    .insertInto("examined")
    .values({ id: 1, entry: to })
    .onConflict((conflict) =>
      conflict.column("id").doUpdateSet({ entry: to }).where("examined.entry", "=", from),
    )
    .returning("id")
    .executeTakeFirst();
  return moved !== undefined;
}

/** How results enter their records. Each row has the status that it settled with, which an operator may have changed. */
async function statesOf({ db }: Tx, rows: readonly FinishedRow[]): Promise<Map<string, State>> {
  if (rows.length === 0) return new Map();
  const settled = new Map(rows.map(({ id, status }) => [id, status]));
  const now = await db
    .selectFrom("sessions")
    .select(["id", "status"])
    .select((eb) =>
      eb
        .selectFrom("findings")
        .select("kind")
        .whereRef("findings.player_id", "=", "sessions.player_id")
        .where("kind", "in", ["unlikely_play", "unproven_outlier"])
        .whereRef("subject", "=", "sessions.id")
        .limit(1)
        .as("ground"),
    )
    .where("id", "in", [...settled.keys()])
    .execute();
  return new Map(
    now.map(({ id, status, ground }): [string, State] => {
      if (status === "held") return [id, (ground as State | null) ?? "fixed"];
      return [id, status === "void" ? "voided" : settled.get(id) === "held" ? "cleared" : "accepted"];
    }),
  );
}
