import { sql } from "kysely";
import type { Expression } from "kysely";
import { isAided } from "../../../shared/protocol/aids.ts";
import { isOneOf } from "../../platform/database/lists.ts";
import { pagesOf } from "../../platform/database/pages.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import type { LedgerEntry } from "../../play/results/ledger.ts";
import { aidsOf } from "../../play/sessions/row.ts";
import type { FinishedRow } from "../../play/sessions/row.ts";
import { placeOf } from "../boards/place.ts";
import type { NewEntry, RankedTable } from "../boards/ranked-table.ts";
import type { Derivation, PlayerRange } from "../boards/recompute.ts";
import { entryFor } from "../boards/scores.ts";
import { IS_LEVEL_WIN, keyText, levelKeyOf } from "./progress.ts";
import type { PackKey } from "./tables.ts";

const PREFIX = "pack/";

/** A win of a few moves is too short to be held for its pace, so one that no person could match is only ranked lower. */
const HURRIED = { msPerMove: 100, mostMoves: 10 };

const WIN_COLUMNS = [
  "id",
  "player_id",
  "game",
  "pack",
  "level_id",
  "score",
  "moves",
  "elapsed_ms",
  "finished_at",
  "hints",
  "boosters_used",
] as const;
type Win = Pick<FinishedRow, (typeof WIN_COLUMNS)[number]>;

/** What a player has on the levels that a pack has now. */
export interface PackTotal extends PackKey {
  readonly won: number;
  readonly board_stars: number;
  readonly board_at: number;
}

/** Of a level, or without one of the pack. */
export function boardKey(game: string, pack: string, levelId: string | null = null): string {
  return `${PREFIX}${game}/${pack}${levelId === null ? "" : `/${levelId}`}`;
}

/** For each player and published pack, of the rows of `level_progress` that meet a condition. */
function totalsOf(db: Db, chosen: Expression<boolean>): Promise<PackTotal[]> {
  return db
    .selectFrom("level_progress as progress")
    .select(["player_id", "game", "pack"])
    .select([
      sql<number>`count(*)`.as("won"),
      sql<number>`sum(board_stars)`.as("board_stars"),
      sql<number>`max(board_at)`.as("board_at"),
    ])
    .where(chosen)
    .where("pack", "not like", "@%")
    .where(
      sql<boolean>`not exists (select 1 from pack_levels as level where removed = 1
        and level.game = progress.game and level.pack = progress.pack and level.level_id = progress.level_id)`,
    )
    .groupBy(["player_id", "game", "pack"])
    .execute();
}

/** A board for each level, of best wins with the unaided ones first, and one for each pack, of stars. */
export class PackBoards implements Derivation {
  readonly prefix = PREFIX;
  readonly #table: RankedTable;

  constructor(table: RankedTable) {
    this.#table = table;
  }

  /** Follows new statuses of campaign wins on their levels' boards. */
  async rankLevels(tx: Tx, entries: readonly LedgerEntry[]): Promise<void> {
    const online = entries.filter(({ row }) => !row.offline);
    const byLevel = Map.groupBy(online, ({ row }) => keyText(levelKeyOf(row)));
    const raised: NewEntry[] = [];
    for (const changes of byLevel.values()) {
      const rows = changes.map(({ row }) => row);
      if (changes.some(({ previousStatus }) => previousStatus === "accepted")) {
        const best = await bestWin(tx.db, rows[0]!);
        if (best) await this.#table.set(tx, [levelEntry(best)]);
        else await this.#table.remove(tx, [levelEntry(rows[0]!)]);
      } else {
        const wins = rows.filter(({ status }) => status === "accepted").map(levelEntry);
        raised.push(...wins.sort((a, b) => (placeOf(a) < placeOf(b) ? -1 : 1)).slice(0, 1));
      }
    }
    await this.#table.raise(tx, raised);
  }

  /** Brings some players' entries on packs' boards in line with their progress. The caller holds those players. */
  async rankPacks(tx: Tx, keys: readonly PackKey[]): Promise<PackTotal[]> {
    const totals = await totalsOf(tx.db, isOneOf(keys));
    const ranked = totals.filter(({ board_stars }) => board_stars > 0);
    const listed = new Set(ranked.map(keyText));
    await this.#table.set(tx, ranked.map(packEntry));
    await this.#table.remove(
      tx,
      keys
        .filter((key) => !listed.has(keyText(key)))
        .map(({ player_id, game, pack }) => ({ board: boardKey(game, pack), playerId: player_id })),
    );
    return totals;
  }

  async *entriesOf(db: Db, { after, last }: PlayerRange): AsyncGenerator<NewEntry[]> {
    const wins = db
      .selectFrom("sessions")
      .select(WIN_COLUMNS)
      .where("player_id", "<=", last)
      .where(IS_LEVEL_WIN)
      .where("offline", "=", 0)
      .$castTo<Win>();
    const players = new Set<string>();
    for await (const page of pagesOf(wins, ["player_id", "game", "pack", "level_id", "id"], {
      after: [after],
    })) {
      for (const { player_id } of page) players.add(player_id);
      yield page.map(levelEntry);
    }
    for (const player_id of players) {
      const totals = await totalsOf(db, isOneOf([{ player_id }]));
      yield totals.filter(({ board_stars }) => board_stars > 0).map(packEntry);
    }
  }
}

function levelEntry(win: Win): NewEntry {
  const isHurried = win.elapsed_ms < HURRIED.msPerMove * Math.min(win.moves, HURRIED.mostMoves);
  const demotions = (isAided(aidsOf(win)) ? 2 : 0) + Number(isHurried);
  return { ...entryFor(boardKey(win.game, win.pack!, win.level_id), win), demotions };
}

function packEntry({ player_id, game, pack, board_stars, board_at }: PackTotal): NewEntry {
  return { board: boardKey(game, pack), playerId: player_id, score: board_stars, at: board_at };
}

function bestWin(db: Db, row: FinishedRow): Promise<Win | undefined> {
  return db
    .selectFrom("sessions")
    .select(WIN_COLUMNS)
    .where((eb) => eb.and({ ...levelKeyOf(row), offline: 0 }))
    .where(IS_LEVEL_WIN)
    .orderBy(sql`(hints > 0 or boosters_used is not null)`)
    .orderBy(
      sql`(elapsed_ms < ${sql.lit(HURRIED.msPerMove)} * moves and elapsed_ms < ${sql.lit(HURRIED.msPerMove * HURRIED.mostMoves)})`,
    )
    .orderBy("score", "desc")
    .orderBy("finished_at")
    .limit(1)
    .$castTo<Win>()
    .executeTakeFirst();
}
