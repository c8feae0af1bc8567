import { MODES } from "../../shared/protocol/modes.ts";
import { isAborted } from "../../shared/session/session.ts";
import { isOneOf } from "../platform/database/lists.ts";
import type { Db } from "../platform/database/store.ts";
import { pace } from "../platform/pacing/pace.ts";
import type { GameCore } from "../play/core.ts";
import { parseLog } from "../play/journal/log-text.ts";
import { lastEntry } from "../play/results/ledger.ts";
import type { Ledger } from "../play/results/ledger.ts";
import type { FinishedRow } from "../play/sessions/row.ts";
import { deliberateLosing, winTrading } from "./duel-checks.ts";
import { isThrown } from "./effort.ts";
import { duelsOf, neighbouringVisits, visitOf } from "./history.ts";
import { checkPlay, withGame } from "./play-checks.ts";
import type { Reviews, Charge } from "./reviews.ts";
import { dailyScouting } from "./scouting.ts";
import { traitsOf } from "./traits.ts";
import type { Traits } from "./traits.ts";

/** Results per commit. Each is examined in a step of its own. */
const BATCH = 48;
/** Entries looked at per commit, since the corrections among them may be any number. */
const STRETCH = 2000;
/** Per run, so that a long backlog does not hold up a shutdown. */
const MOST_BATCHES = 48;

interface Dossier {
  readonly row: Pick<FinishedRow, "player_id" | "game" | "preset">;
  readonly games: readonly Traits[];
}

/** Follows the ledger in the background, and puts every new result through the checks that only queue. */
export class Examiner {
  readonly #core: GameCore;
  readonly #ledger: Ledger;
  readonly #reviews: Reviews;

  constructor(core: GameCore, ledger: Ledger, reviews: Reviews) {
    this.#core = core;
    this.#ledger = ledger;
    this.#reviews = reviews;
  }

  async catchUp(): Promise<void> {
    for (let batches = 0; batches < MOST_BATCHES; batches++) if (!(await this.#examineBatch())) return;
  }

  /** Whether there may be more to do. */
  async #examineBatch(): Promise<boolean> {
    const { store, log } = this.#core;
    const from = (await store.db.selectFrom("examined").select("entry").executeTakeFirst())?.entry ?? 0;
    const last = await lastEntry(store.db);
    if (last <= from) return false;
    const until = Math.min(last, from + STRETCH);
    const rows = await store.db
      .selectFrom("ledger")
      .innerJoin("sessions", "sessions.id", "session_id")
      .selectAll("sessions")
      .select("entry")
      .where("entry", ">", from)
      .where("entry", "<=", until)
      .where("previous_status", "is", null)
      .orderBy("entry")
      .limit(BATCH)
      .$castTo<FinishedRow & { entry: number }>()
      .execute();
    const to = rows.length === BATCH ? rows.at(-1)!.entry : until;

    const stored = await storedTraits(store.db, rows);
    const dossiers = new Map<string, Dossier>();
    const charges: Charge[] = [];
    for (const row of rows.filter((each) => !isAborted(each))) {
      await pace();
      charges.push(...(await contestCharges(store.db, row)));
      const key = keyOf(row);
      const earlier = dossiers.get(key)?.games ?? (JSON.parse(stored.get(key) ?? "[]") as Traits[]);
      try {
        const game = this.#core.games.rulesOf(row);
        const games = withGame(earlier, traitsOf({ row, game, log: parseLog(row.log) }));
        dossiers.set(key, { row, games });
        const about = { playerId: row.player_id, subject: `${row.game} ${row.preset}` };
        charges.push(...checkPlay(games).map((suspicion) => ({ ...suspicion, ...about })));
      } catch (error) {
        // Such as a game whose rules are gone. It must not hold up the results behind it.
        log.warn({ err: error, session: row.id }, "could not examine a replay");
      }
    }
    return (await this.#commit(from, to, [...dossiers.values()], charges)) && to < last;
  }

  /** False if another node has examined these entries meanwhile. */
  #commit(
    from: number,
    to: number,
    dossiers: readonly Dossier[],
    charges: readonly Charge[],
  ): Promise<boolean> {
    return this.#ledger.transaction(async (tx) => {
      const moved = await tx.db
        .insertInto("examined")
        .values({ id: 1, entry: to })
        .onConflict((conflict) =>
          conflict.column("id").doUpdateSet({ entry: to }).where("examined.entry", "=", from),
        )
        .returning("id")
        .executeTakeFirst();
      if (moved === undefined) return false;
      const values = dossiers.map(({ row: { player_id, game, preset }, games }) => ({
        player_id,
        game,
        preset,
        traits: JSON.stringify(games),
      }));
      if (values.length > 0) {
        await tx.db
          .insertInto("dossiers")
          .values(values)
          .onConflict((conflict) =>
            conflict
              .columns(["player_id", "game", "preset"])
              .doUpdateSet((eb) => ({ traits: eb.ref("excluded.traits") })),
          )
          .execute();
      }
      for (const charge of charges) await this.#reviews.open(tx, charge);
      return true;
    });
  }
}

function keyOf({ player_id, game, preset }: Dossier["row"]): string {
  return `${player_id} ${game} ${preset}`;
}

async function storedTraits(db: Db, rows: readonly FinishedRow[]): Promise<Map<string, string>> {
  if (rows.length === 0) return new Map();
  const keys = rows.map(({ player_id, game, preset }) => ({ player_id, game, preset }));
  const stored = await db.selectFrom("dossiers").selectAll().where(isOneOf(keys)).execute();
  return new Map(stored.map((dossier) => [keyOf(dossier), dossier.traits]));
}

/** What a result shows when it is set beside those of other players. */
async function contestCharges(db: Db, row: FinishedRow): Promise<Charge[]> {
  if (MODES[row.mode].board === "daily" && row.outcome === "won") {
    const suspicion = dailyScouting(visitOf(row, false), await neighbouringVisits(db, row));
    return suspicion ? [{ ...suspicion, playerId: row.player_id, subject: row.contest_id! }] : [];
  }
  if (!MODES[row.mode].rated) return [];
  const sides = await db
    .selectFrom("sessions")
    .select(["player_id", "outcome", "reason", "moves", "elapsed_ms"])
    .where("contest_id", "=", row.contest_id)
    .where("finished_at", "is not", null)
    .execute();
  if (sides.length < 2) return [];
  const charges: Charge[] = [];
  for (const { player_id: playerId } of sides.filter(isThrown)) {
    const opponentId = sides.find(({ player_id }) => player_id !== playerId)!.player_id;
    const duels = await duelsOf(db, playerId);
    const losing = deliberateLosing(duels);
    if (losing) charges.push({ ...losing, playerId, subject: "duels" });
    const trading = winTrading(duels, opponentId);
    if (trading)
      charges.push(
        { ...trading, playerId, subject: opponentId },
        { ...trading, playerId: opponentId, subject: playerId },
      );
  }
  return charges;
}
