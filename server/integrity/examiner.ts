import { setImmediate as nextTurn } from "node:timers/promises";
import type { Core } from "../core.ts";
import type { Db } from "../database/store.ts";
import { RATED_MODES } from "../ratings/duel.ts";
import type { Ledger } from "../results/ledger.ts";
import { parseLog } from "../sessions/log-text.ts";
import type { FinishedRow } from "../sessions/row.ts";
import { deliberateLosing, winTrading } from "./duel-checks.ts";
import { isThrown } from "./effort.ts";
import { duelsOf, neighbouringVisits, visitOf } from "./history.ts";
import { checkPlay, withGame } from "./play-checks.ts";
import type { Reviews, Charge } from "./reviews.ts";
import { dailyScouting } from "./scouting.ts";
import { traitsOf } from "./traits.ts";
import type { Traits } from "./traits.ts";

/** Results per commit. Each is examined in a turn of the event loop of its own. */
const BATCH = 16;
/** Per run, so that a long backlog does not hold up a shutdown. */
const MOST_BATCHES = 128;

interface Dossier {
  readonly row: Pick<FinishedRow, "player_id" | "game" | "preset">;
  readonly games: readonly Traits[];
}

/** Follows the ledger in the background, and puts every new result through the checks that only queue. */
export class Examiner {
  readonly #core: Core;
  readonly #ledger: Ledger;
  readonly #reviews: Reviews;

  constructor(core: Core, ledger: Ledger, reviews: Reviews) {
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
    const rows = await store.db
      .selectFrom("ledger")
      .innerJoin("sessions", "sessions.id", "session_id")
      .selectAll("sessions")
      .select("entry")
      .where("entry", ">", from)
      .where("previous_status", "is", null)
      .orderBy("entry")
      .limit(BATCH)
      .$castTo<FinishedRow & { entry: number }>()
      .execute();
    if (rows.length === 0) return false;

    const dossiers = new Map<string, Dossier>();
    const charges: Charge[] = [];
    for (const row of rows) {
      await nextTurn();
      charges.push(...(await contestCharges(store.db, row)));
      const key = `${row.player_id} ${row.game} ${row.preset}`;
      const earlier = dossiers.get(key)?.games ?? (await storedGames(store.db, row));
      try {
        const game = this.#core.games.game(row.game);
        const games = withGame(earlier, traitsOf({ row, game, log: parseLog(row.log) }));
        dossiers.set(key, { row, games });
        const about = { playerId: row.player_id, subject: `${row.game} ${row.preset}` };
        charges.push(...checkPlay(games).map((suspicion) => ({ ...suspicion, ...about })));
      } catch (error) {
        // Such as a game whose rules have changed since. It must not hold up the results behind it.
        log.warn({ err: error, session: row.id }, "could not examine a replay");
      }
    }
    return (
      (await this.#commit(from, rows.at(-1)!.entry, [...dossiers.values()], charges)) && rows.length === BATCH
    );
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

async function storedGames(db: Db, { player_id, game, preset }: FinishedRow): Promise<Traits[]> {
  const stored = await db
    .selectFrom("dossiers")
    .select("traits")
    .where((eb) => eb.and({ player_id, game, preset }))
    .executeTakeFirst();
  return JSON.parse(stored?.traits ?? "[]") as Traits[];
}

/** What a result shows when it is set beside those of other players. */
async function contestCharges(db: Db, row: FinishedRow): Promise<Charge[]> {
  if (row.mode === "daily" && row.outcome === "won") {
    const suspicion = dailyScouting(visitOf(row, false), await neighbouringVisits(db, row));
    return suspicion ? [{ ...suspicion, playerId: row.player_id, subject: row.contest_id! }] : [];
  }
  if (!RATED_MODES.includes(row.mode)) return [];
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
