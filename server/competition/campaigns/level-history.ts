import type { LevelHistory as Listing } from "../../../shared/protocol/campaigns.ts";
import { pagesOf } from "../../platform/database/pages.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import { inTimedBatches, pace } from "../../platform/pacing/pace.ts";
import type { Offer, Pack } from "../../play/catalogue/offer.ts";
import { latestRevision } from "../../play/catalogue/revisions.ts";
import type { GameCore } from "../../play/core.ts";
import type { Ledger } from "../../play/results/ledger.ts";
import { playerKey } from "../../play/results/locks.ts";
import type { PackBoards } from "./pack-boards.ts";

type Row = Tables["pack_levels"];

const RETRY_EVERY_MS = 10_000;
/** A reader who comes straight after a publication waits this long for it, and then takes what there is. */
const LONGEST_WAIT_MS = 1000;

/**
 * Keeps the list of every level that a pack has had, by which the boards of earlier ones are found. When a level
 * leaves its pack or comes back, it also counts the pack's board again. Every node does all of this for every
 * revision that it adopts, and all of it is safe to repeat.
 */
export class LevelHistory {
  readonly #core: GameCore;
  readonly #ledger: Ledger;
  readonly #boards: PackBoards;
  #followed = 0;
  #following: Promise<void> = Promise.resolve();
  #stopped = false;

  constructor(core: GameCore, ledger: Ledger, boards: PackBoards) {
    this.#core = core;
    this.#ledger = ledger;
    this.#boards = boards;
    core.games.onChange(() => void this.#follow());
    core.jobs.add({
      name: "level history",
      everyMs: RETRY_EVERY_MS,
      shared: false,
      run: () => this.#follow(),
    });
  }

  async caughtUp(): Promise<void> {
    if (this.#followed >= this.#core.games.offer.revision) return;
    let timer: NodeJS.Timeout | undefined;
    await Promise.race([this.#following, new Promise((done) => (timer = setTimeout(done, LONGEST_WAIT_MS)))]);
    clearTimeout(timer);
  }

  async list(game: string, pack: string): Promise<Listing> {
    await this.caughtUp();
    const offered = this.#core.games.offer.games.get(game)?.packs.has(pack) ?? false;
    const rows = [...(await this.#stored(game, pack)).values()];
    const levels = rows
      .sort((a, b) => a.removed - b.removed || a.number - b.number)
      .map(({ level_id, number, title, removed }) => ({
        id: level_id,
        number,
        title,
        offered: offered && !removed,
      }));
    return { levels };
  }

  async retiredPacks(game: string): Promise<string[]> {
    const { store, games } = this.#core;
    const rows = await store.db
      .selectFrom("pack_levels")
      .select("pack")
      .distinct()
      .where("game", "=", game)
      .orderBy("pack")
      .execute();
    return rows.map(({ pack }) => pack).filter((pack) => !games.offer.games.get(game)?.packs.has(pack));
  }

  /** Of a pack that may have been retired: a level by its id, by its last number, or else any. */
  async find(
    game: string,
    pack: string,
    { level, levelId }: { level?: number | undefined; levelId?: string | undefined },
  ): Promise<{ id: string; number: number } | undefined> {
    const which = levelId ? { level_id: levelId } : level ? { number: level, removed: 0 } : {};
    return this.#core.store.db
      .selectFrom("pack_levels")
      .select(["level_id as id", "number"])
      .where((eb) => eb.and({ game, pack, ...which }))
      .limit(1)
      .executeTakeFirst();
  }

  /** How many levels a retired pack had last. */
  async countIn(db: Db, game: string, pack: string): Promise<number> {
    const { count } = await db
      .selectFrom("pack_levels")
      .select((eb) => eb.fn.countAll<number>().as("count"))
      .where((eb) => eb.and({ game, pack, removed: 0 }))
      .executeTakeFirstOrThrow();
    return count;
  }

  stop(): Promise<void> {
    this.#stopped = true;
    return this.#following;
  }

  #follow(): Promise<void> {
    const { games, log } = this.#core;
    const { offer } = games;
    return (this.#following = this.#following
      .then(() => (offer.revision > this.#followed ? this.#record(offer) : undefined))
      .catch((error: unknown) => log.error({ err: error }, "could not record the packs' levels")));
  }

  async #record({ games, revision }: Offer): Promise<void> {
    for (const pack of [...games.values()].flatMap(({ packs }) => [...packs.values()])) {
      if (this.#stopped) return;
      await this.#recordPack(pack, revision);
    }
    const { db } = this.#core.store;
    for (const level of await db.selectFrom("pack_levels").selectAll().where("recount", ">", 0).execute())
      await this.#recount(level);
    this.#followed = revision;
  }

  async #recordPack({ game: { name: game }, name: pack, levels }: Pack, revision: number): Promise<void> {
    const { store } = this.#core;
    await pace();
    const stored = await this.#stored(game, pack);
    const wanted = new Map([...stored].map(([id, row]) => [id, { ...row, removed: 1 }]));
    for (const { id, number, title } of levels)
      wanted.set(id, { game, pack, level_id: id, number, title, removed: 0, recount: 0 });
    const changed = [...wanted.values()].flatMap((row) => {
      const { number, title, removed = 0, recount = 0 } = stored.get(row.level_id) ?? {};
      if (number === row.number && title === row.title && removed === row.removed) return [];
      return { ...row, recount: removed === row.removed ? recount : revision };
    });
    for await (const batch of inTimedBatches(changed)) {
      if (this.#stopped) return;
      const write = (tx: Tx): Promise<void> => storeLevels(tx, batch, revision);
      // Alone, so that each win is either counted as things are now, or is there for the recount to find.
      await (batch.some(({ recount }) => recount) ? this.#ledger : store).transaction(write);
    }
  }

  async #stored(game: string, pack: string): Promise<Map<string, Row>> {
    const levels = this.#core.store.db
      .selectFrom("pack_levels")
      .selectAll()
      .where((eb) => eb.and({ game, pack }));
    const stored = new Map<string, Row>();
    for await (const page of pagesOf(levels, ["level_id"]))
      for (const row of page) stored.set(row.level_id, row);
    return stored;
  }

  async #recount({ game, pack, level_id, recount }: Row): Promise<void> {
    const { db } = this.#core.store;
    const winners = db
      .selectFrom("level_progress")
      .select(["player_id", "game", "pack"])
      .where((eb) => eb.and({ game, pack, level_id }));
    for await (const page of pagesOf(winners, ["player_id"])) {
      for await (const keys of inTimedBatches(page)) {
        if (this.#stopped) return;
        const players = keys.map(({ player_id }) => playerKey(player_id));
        await this.#ledger.transactionFor(players, (tx) => this.#boards.rankPacks(tx, keys));
      }
    }
    await db
      .updateTable("pack_levels")
      .set({ recount: 0 })
      .where((eb) => eb.and({ game, pack, level_id, recount }))
      .execute();
  }
}

/** A node that is behind adds what is missing, and leaves the rest to the later revision. */
async function storeLevels({ db }: Tx, rows: readonly Row[], revision: number): Promise<void> {
  const isLatest = (await latestRevision(db)) === revision;
  await db
    .insertInto("pack_levels")
    .values(rows)
    .onConflict((conflict) =>
      isLatest
        ? conflict.columns(["game", "pack", "level_id"]).doUpdateSet((eb) => ({
            number: eb.ref("excluded.number"),
            title: eb.ref("excluded.title"),
            removed: eb.ref("excluded.removed"),
            recount: eb.ref("excluded.recount"),
          }))
        : conflict.doNothing(),
    )
    .execute();
}
