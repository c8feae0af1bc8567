import type {
  BoardEntry,
  Leaderboard,
  LeaderboardQuery,
  Recomputation,
} from "../../../shared/protocol/boards.ts";
import { audit } from "../../platform/audit/audit.ts";
import type { Tx } from "../../platform/database/store.ts";
import { Calendar } from "../../platform/time/calendar.ts";
import type { GameCore } from "../../play/core.ts";
import type { Effect, Ledger, LedgerEntry } from "../../play/results/ledger.ts";
import { RankedTable } from "./ranked-table.ts";
import { recompute } from "./recompute.ts";
import type { Derivation } from "./recompute.ts";
import { establishedTwin, ScoreBoards } from "./scores.ts";
import type { ScoreBoard } from "./scores.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
}

/** By default: the game's default preset, all time, now. */
type BoardChoice = Partial<Pick<LeaderboardQuery, "preset" | "edition" | "period" | "at">>;

export interface Boards {
  readonly rankScores: Effect<LedgerEntry>;
  readonly table: RankedTable;
  readonly calendar: Calendar;
  read(game: string, query: LeaderboardQuery): Promise<Leaderboard>;
  /** A whole score board from the top, in batches. An unknown game or preset throws at once. */
  stream(game: string, choice?: BoardChoice): AsyncGenerator<BoardEntry[]>;
  /** Lists a newly established player on the boards of established accounts. `tx` must come from the ledger. */
  admit(tx: Tx, playerId: string): Promise<void>;
  /** Adds a family of boards to those that `recompute` checks. */
  derive(derivation: Derivation): void;
  /** Makes the boards follow from the results again. A call made while one runs shares its report. */
  recompute(address?: string): Promise<Recomputation>;
}

export function createBoards({ core, ledger }: Needs): Boards {
  const { settings, clock, store, games } = core;
  const table = new RankedTable();
  const calendar = new Calendar(settings, clock.now());
  const scores = new ScoreBoards(table, calendar);
  const derivations: Derivation[] = [scores];
  let recomputing: Promise<Recomputation> | undefined;

  function choose(
    game: string,
    choice: BoardChoice,
    now: number,
  ): ScoreBoard & { preset: string; edition: number } {
    const { preset, name, edition } = games.boardVariant(game, choice);
    const board = scores.boardAt({ game, preset }, choice.period ?? "all-time", choice.at ?? now);
    return { ...board, preset: name, edition };
  }

  return {
    table,
    calendar,
    rankScores: (tx, entries) => scores.record(tx, entries),
    async read(game, query) {
      const now = clock.now();
      const { key, period, ...variant } = choose(game, query, now);
      const page = await table.page(
        store.db,
        query.accounts === "established" ? establishedTwin(key) : key,
        query,
      );
      return {
        ...page,
        game,
        ...variant,
        period: query.period,
        startsAt: null,
        endsAt: null,
        ...period,
        now,
      };
    },
    stream: (game, choice = {}) => table.stream(store.db, choose(game, choice, clock.now()).key),
    admit: (tx, playerId) => scores.admit(tx, playerId),
    derive: (derivation) => void derivations.push(derivation),
    async recompute(address) {
      await audit(store.db, { action: "boards.recompute", at: clock.now(), address });
      return (recomputing ??= recompute(store.db, ledger, table, derivations).finally(
        () => (recomputing = undefined),
      ));
    },
  };
}
