import type {
  BoardEntry,
  Leaderboard,
  LeaderboardQuery,
  Recomputation,
} from "../../../shared/protocol/boards.ts";
import type { PlayerSegment } from "../../../shared/protocol/segments.ts";
import type { Accounts } from "../../accounts/accounts.ts";
import { audit } from "../../platform/audit/audit.ts";
import { inSnapshot } from "../../platform/database/reader.ts";
import type { Tx } from "../../platform/database/store.ts";
import { Calendar } from "../../platform/time/calendar.ts";
import type { GameCore } from "../../play/core.ts";
import type { Effect, Ledger, LedgerEntry } from "../../play/results/ledger.ts";
import { playerKey } from "../../play/results/locks.ts";
import { RankedTable } from "./ranked-table.ts";
import { recompute } from "./recompute.ts";
import type { Derivation } from "./recompute.ts";
import { establishedTwin, ScoreBoards } from "./scores.ts";
import type { ScoreBoard } from "./scores.ts";
import {
  describeSegments,
  forgetSegments,
  isNews,
  segmentBoard,
  segmentHistory,
  storeSegment,
} from "./segments.ts";
import { takeWaitingSegment } from "./waiting-segments.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
  readonly accounts: Pick<Accounts, "onSegmentClaim" | "onEnrolment">;
}

/** By default: the game's default preset, all time, now. */
type BoardChoice = Partial<Pick<LeaderboardQuery, "preset" | "edition" | "period" | "at" | "segment">>;

export interface Boards {
  readonly rankScores: Effect<LedgerEntry>;
  readonly table: RankedTable;
  readonly calendar: Calendar;
  read(game: string, query: LeaderboardQuery): Promise<Leaderboard>;
  /** A whole score board as it is at one moment, in batches. An unknown game or preset throws at once. */
  stream(game: string, choice?: BoardChoice): AsyncGenerator<BoardEntry[]>;
  /** Lists a newly established player on the boards of established accounts. `tx` must come from the ledger. */
  admit(tx: Tx, playerId: string): Promise<void>;
  segmentOf(playerId: string): Promise<PlayerSegment>;
  /** Does nothing if that is their segment, or one was stated later. Otherwise `alongside` shares its transaction. */
  setSegment(
    playerId: string,
    segment: string | null,
    statedAt: number,
    alongside?: (tx: Tx) => Promise<unknown>,
  ): Promise<void>;
  /** For a deleted account, since a segment such as a country tells something of a person. */
  forgetSegments(playerId: string): Promise<void>;
  /** Adds a family of boards to those that `recompute` checks. */
  derive(derivation: Derivation): void;
  /** Makes the boards follow from the results again. A call made while one runs shares its report. */
  recompute(address?: string): Promise<Recomputation>;
}

export function createBoards({ core, ledger, accounts }: Needs): Boards {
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
    const key = choice.segment === undefined ? board.key : segmentBoard(board.key, choice.segment);
    return { ...board, key, preset: name, edition };
  }

  const setSegment: Boards["setSegment"] = async (playerId, segment, statedAt, alongside) => {
    if (!isNews(await segmentHistory(store.db, playerId), segment, statedAt)) return;
    await ledger.transactionFor([playerKey(playerId)], async (tx) => {
      const history = await segmentHistory(tx.db, playerId);
      const player = tx.db
        .selectFrom("players")
        .select("id")
        .where("id", "=", playerId)
        .where("deleted_at", "is", null);
      if (!isNews(history, segment, statedAt) || !(await player.executeTakeFirst())) return;
      const now = clock.now();
      await storeSegment(tx.db, calendar, history, { playerId, segment, statedAt, now });
      if (!history.at(-1)?.segment) await scores.enterSegment(tx, playerId, now);
      await alongside?.(tx);
    });
  };
  accounts.onSegmentClaim(setSegment);
  accounts.onEnrolment((tx, playerId, userId) =>
    takeWaitingSegment(tx, calendar, { playerId, userId, now: clock.now() }),
  );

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
    stream(game, choice = {}) {
      const { key } = choose(game, choice, clock.now());
      return inSnapshot(core.settings, (db) => table.stream(db, key));
    },
    admit: (tx, playerId) => scores.admit(tx, playerId),
    segmentOf: async (playerId) =>
      describeSegments(calendar, await segmentHistory(store.db, playerId), clock.now()),
    setSegment,
    forgetSegments: (playerId) =>
      ledger.transactionFor([playerKey(playerId)], async (tx) => {
        await scores.leaveSegments(tx, playerId);
        await forgetSegments(tx.db, playerId);
      }),
    derive: (derivation) => void derivations.push(derivation),
    async recompute(address) {
      await audit(store.db, { action: "boards.recompute", at: clock.now(), address });
      return (recomputing ??= recompute(store.db, ledger, table, derivations).finally(
        () => (recomputing = undefined),
      ));
    },
  };
}
