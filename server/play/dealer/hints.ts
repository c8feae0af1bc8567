import type { Game } from "../../../shared/contract/game.ts";
import type { Position } from "../../../shared/contract/rules.ts";
import { versionsPlayedAlike } from "../../../shared/contract/versions.ts";
import type { Player } from "../../../shared/protocol/accounts.ts";
import type { Hint } from "../../../shared/protocol/dealer.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import type { Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import type { GameCore } from "../core.ts";
import { recordHint } from "../sessions/aids.ts";
import { openRankedSession } from "../sessions/attempt.ts";
import { dealOf, isFinished } from "../sessions/row.ts";
import type { Sessions } from "../sessions/sessions.ts";
import { positionKey } from "./position-key.ts";
import type { HintLine, Search } from "./tasks.ts";
import type { Workers } from "./workers.ts";

/** Per player. A whole game can be played by hints, faster than a person could follow them. */
const HINT_LIMIT: Limit = { name: "hint", points: 500, seconds: 60 };
/** Per player, for the hints that need the solver: those off the line of the one before. */
const SEARCH_LIMIT: Limit = { name: "hint-search", points: 30, seconds: 60 };
const SEARCH_MS = 1000;

/**
 * A solver asked afresh at each step may choose a different line each time, and go round in a circle.
 * So a line is stored, where every node finds it, and followed for as long as the player stays on it.
 */
export class Hints {
  readonly #core: GameCore;
  readonly #sessions: Sessions;
  readonly #workers: Workers;
  /** One search at a time for each player, so that nobody can fill the queue. */
  readonly #searching = new Set<string>();

  constructor(core: GameCore, sessions: Sessions, workers: Workers) {
    this.#core = core;
    this.#sessions = sessions;
    this.#workers = workers;
  }

  /** Whatever tells the player something counts as an aid. */
  async give(player: Player, sessionId: string): Promise<Hint> {
    const hint = await this.#workOut(player, sessionId);
    if (hint.verdict !== "unknown") await recordHint(this.#core.store.db, sessionId, hint.seq);
    return hint;
  }

  async #workOut(player: Player, sessionId: string): Promise<Hint> {
    const { store, games, limits } = this.#core;
    await limits.spend(HINT_LIMIT, player.id);
    const row = await this.#sessions.owned(player, sessionId);
    if (!MODES[row.mode].hints) throw new ApiError("hint.practice_only");
    if (dealOf(row).hints === false) throw new ApiError("hint.not_allowed");
    // A player's own level could be a copy of the ranked position.
    const ranked = await openRankedSession(store, player.id);
    if (ranked !== undefined) throw new ApiError("hint.ranked_open", undefined, { sessionId: ranked.id });
    if (isFinished(row)) throw new ApiError("hint.session_finished");
    const { seq, position, ending } = await this.#sessions.storedState(row);
    if (ending !== null) throw new ApiError("hint.session_finished");
    const game = games.game(row.game);
    // The solver knows today's moves only.
    if (!versionsPlayedAlike(game).includes(row.rules_version)) return { verdict: "unknown", seq };
    if (game.outcome(position) !== null) return { verdict: "unwinnable", seq };

    const key = positionKey(position);
    const known = hintFrom(await this.#storedLine(sessionId), key, seq);
    if (known !== null) return known;
    const found = await this.#search(player, game, position);
    if (found.verdict !== "winnable") return { verdict: found.verdict, seq };
    const line = JSON.stringify(found.line);
    await store.db
      .insertInto("hint_lines")
      .values({ session_id: sessionId, line })
      .onConflict((conflict) => conflict.column("session_id").doUpdateSet({ line }))
      .execute();
    return hintFrom(found.line, key, seq)!;
  }

  /** Runs in the transaction that settles a session. */
  async forget({ db }: Tx, sessionId: string): Promise<void> {
    await db.deleteFrom("hint_lines").where("session_id", "=", sessionId).execute();
  }

  async #storedLine(sessionId: string): Promise<HintLine> {
    const stored = await this.#core.store.db
      .selectFrom("hint_lines")
      .select("line")
      .where("session_id", "=", sessionId)
      .executeTakeFirst();
    return stored === undefined ? [] : (JSON.parse(stored.line) as HintLine);
  }

  async #search({ id }: Player, game: Game, position: Position): Promise<Search> {
    if (this.#searching.has(id)) {
      throw new ApiError("rate.limited", "Your last hint is still being worked out.", {
        retryAfterMs: SEARCH_MS,
      });
    }
    this.#searching.add(id);
    try {
      await this.#core.limits.spend(SEARCH_LIMIT, id);
      return await this.#workers.run("hint", game, "search", {
        position,
        budgetMs: SEARCH_MS,
        forHints: true,
      });
    } finally {
      this.#searching.delete(id);
    }
  }
}

function hintFrom(line: HintLine, key: string, seq: number): Hint | null {
  // The last visit, which skips any loop in the line.
  const index = line.findLastIndex(([position]) => position === key);
  return index < 0
    ? null
    : { verdict: "winnable", seq, action: line[index]![1], remaining: line.length - index };
}
