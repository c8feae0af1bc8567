import type { CreateMatchRequest, MatchInfo } from "../../../shared/protocol/matches.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import type { Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { Keep } from "../../platform/http/idempotency.ts";
import { makeCode, parseCode } from "../../platform/typed-code.ts";
import { presetNameOf } from "../../play/catalogue/edition-key.ts";
import type { GameCore } from "../../play/core.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import { describeMatch } from "./describe.ts";
import type { Lifecycle } from "./lifecycle.ts";
import type { LockedMatch } from "./locked-match.ts";
import { givenUpOn, rematchFrom } from "./phases.ts";
import { findMatch, IS_LIVE, isGathering, newEntrant, newMatch } from "./rows.ts";
import type { Entrant, MatchRow } from "./tables.ts";

/** What the players of private matches do. Each command is safe to repeat. */
export class Lobbies {
  readonly #core: GameCore;
  readonly #sessions: Sessions;
  readonly #lifecycle: Lifecycle;

  constructor(core: GameCore, sessions: Sessions, lifecycle: Lifecycle) {
    this.#core = core;
    this.#sessions = sessions;
    this.#lifecycle = lifecycle;
  }

  async create(
    playerId: string,
    { game, preset, capacity }: CreateMatchRequest,
    keep: Keep<MatchInfo>,
  ): Promise<MatchInfo> {
    const { games, store } = this.#core;
    const settings = { game, preset: games.rankedVariant(game, preset).preset, capacity };
    await this.#sessions.assertMayCompete(playerId, "private");
    for (;;) {
      const opened = await store.transaction(async (tx) => {
        const row = await this.#open(tx, { ...settings, code: makeInviteCode() }, playerId);
        return row && keep(tx, await describeMatch(tx.db, row, playerId, row.created_at));
      });
      if (opened) return opened;
    }
  }

  async find(typedCode: string): Promise<MatchRow> {
    const match = await this.#core.store.db
      .selectFrom("matches")
      .selectAll()
      .where("code", "=", parseCode(typedCode))
      .where(IS_LIVE)
      .executeTakeFirst();
    if (match === undefined) throw new ApiError("match.code_unknown");
    return match;
  }

  async join(playerId: string, row: MatchRow): Promise<MatchRow> {
    // A player who comes back to a match under way has its session open.
    if (isGathering(row)) await this.#sessions.assertMayCompete(playerId, "private");
    return this.#lifecycle.change(row.id, async (match) => {
      if (match.find(playerId)) return;
      assertGathering(match.row);
      const now = this.#core.clock.now();
      if (match.entrants.length >= match.row.capacity) {
        const [absent] = givenUpOn(match.entrants, now).sort((a, b) => a.away_at! - b.away_at!);
        if (absent === undefined) throw new ApiError("match.full");
        await match.remove(absent);
      }
      await match.add(newEntrant(row.id, playerId, now));
    });
  }

  async ready(playerId: string, row: MatchRow, ready: boolean): Promise<MatchRow> {
    if (ready && isGathering(row)) await this.#sessions.assertMayCompete(playerId, "private");
    return this.#lifecycle.change(row.id, async (match) => {
      const entrant = privateEntrant(match, playerId);
      if (ready && entrant.ready && match.row.phase !== "cancelled") return;
      assertGathering(match.row);
      await match.update(entrant, { ready: Number(ready) });
    });
  }

  /** The first to ask opens a lobby, which takes over the code and keeps a place for each of the others. */
  async rematch(playerId: string, { id, rematch_id: known }: MatchRow): Promise<MatchRow> {
    if (known === null) await this.#sessions.assertMayCompete(playerId, "private");
    const { rematch_id } = await this.#lifecycle.change(id, async (match) => {
      privateEntrant(match, playerId);
      if (match.row.rematch_id !== null) return;
      const from = rematchFrom(match.row, match.entrants);
      if (from === null || this.#core.clock.now() < from) throw new ApiError("match.no_rematch");
      const { preset } = this.#core.games.rankedVariant(match.row.game, presetNameOf(match.row.preset));
      match.set({ live: 0 });
      await match.save();
      match.set({ rematch_id: (await this.#open(match.tx, { ...match.row, preset }, playerId))!.id });
      await this.#keepPlaces(match);
    });
    const rematch = await findMatch(this.#core.store.db, rematch_id!);
    if (rematch === undefined) throw new ApiError("match.no_rematch");
    return this.join(playerId, rematch);
  }

  /** For a player who leaves once play has begun: no rematch waits for them. */
  async declineRematch(playerId: string, { id, mode }: MatchRow): Promise<void> {
    if (!MODES[mode].lobby) return;
    const { rematch_id } = await this.#lifecycle.change(id, async (match) => {
      const entrant = match.find(playerId);
      if (entrant?.session_id) await match.update(entrant, { ready: 0 });
    });
    if (rematch_id === null || !(await findMatch(this.#core.store.db, rematch_id))) return;
    await this.#lifecycle.change(rematch_id, async (rematch) => {
      // One who has entered it stays, and is only tidying up the match before.
      if (rematch.find(playerId)?.connection === null) await this.#lifecycle.walkOut(rematch, playerId);
    });
  }

  /** The players of a match are away in its rematch until they come, and are waited for as anyone who is away. */
  async #keepPlaces({ tx, row, entrants }: LockedMatch): Promise<void> {
    const now = this.#core.clock.now();
    const mayPlay = await tx.db
      .selectFrom("players")
      .select("id")
      .where(
        "id",
        "in",
        entrants.map(({ player_id }) => player_id),
      )
      .where("banned_at", "is", null)
      .where("deleted_at", "is", null)
      .execute();
    await this.#lifecycle.changeIn(tx, row.rematch_id!, async (rematch) => {
      for (const { player_id, ready, away_at } of entrants) {
        if (!ready || rematch.find(player_id) || !mayPlay.some(({ id }) => id === player_id)) continue;
        await rematch.add({ ...newEntrant(rematch.row.id, player_id, now), away_at: away_at ?? now });
      }
    });
  }

  /** Null if a live match has the code. */
  async #open(
    tx: Tx,
    settings: Pick<MatchRow, "game" | "preset" | "capacity" | "code">,
    playerId: string,
  ): Promise<MatchRow | null> {
    const now = this.#core.clock.now();
    const stored = await tx.db
      .insertInto("matches")
      .values({ ...newMatch("private", settings, now), capacity: settings.capacity, code: settings.code })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst();
    if (stored === undefined) return null;
    return this.#lifecycle.changeIn(tx, stored.id, (match) =>
      match.add(newEntrant(stored.id, playerId, now)),
    );
  }
}

function assertGathering(row: MatchRow): void {
  if (!isGathering(row)) throw new ApiError(row.phase === "cancelled" ? "match.cancelled" : "match.started");
}

function privateEntrant(match: LockedMatch, playerId: string): Entrant {
  const entrant = match.find(playerId);
  if (entrant === undefined) throw new ApiError("match.not_found");
  if (!MODES[match.row.mode].lobby) throw new ApiError("match.not_private");
  return entrant;
}

/** A billion codes, against a few guesses a second. */
const CODE_LENGTH = 6;

export function makeInviteCode(): string {
  return makeCode(CODE_LENGTH);
}
