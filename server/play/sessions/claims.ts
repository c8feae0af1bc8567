import type { ClaimedSession } from "../../../rooms/ports.ts";
import type { Game } from "../../../shared/contract/game.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import { atTime, scoreOf } from "../../../shared/session/session.ts";
import type { AbortReason, LogEntry, SessionState } from "../../../shared/session/session.ts";
import type { Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { SpendingWriter } from "../boosters/spending-writer.ts";
import type { GameCore } from "../core.ts";
import type { Lease } from "../journal/journal.ts";
import { takeLog } from "../journal/stored-log.ts";
import { recordTakeover } from "../nodes/membership.ts";
import type { Node } from "../nodes/node.ts";
import type { Settlement } from "../results/settlement.ts";
import { isFinished, resultOf, stateOf, termsOf } from "./row.ts";
import type { SessionRow } from "./tables.ts";

export interface Claim {
  readonly row: SessionRow;
  readonly session: ClaimedSession;
  readonly state: SessionState;
}

/** The tab or device that asks for a seat. */
export interface Claimant {
  readonly holder: string;
  readonly takeOver: boolean;
}

export function assertMayHold(row: SessionRow, { holder, takeOver }: Claimant): void {
  if (!takeOver && row.holder !== null && row.holder !== holder) throw new ApiError("session.taken_over");
}

/** Makes this node the one writer of a session, whichever node had it and whether or not that one answers. */
export class Claims {
  readonly #core: GameCore;
  readonly #node: Node;
  readonly #settlement: Settlement;

  constructor(core: GameCore, node: Node, settlement: Settlement) {
    this.#core = core;
    this.#node = node;
    this.#settlement = settlement;
  }

  /** Claims a session as `insert` stores it, which spares a second transaction. */
  ofNew(id: string, insert: (node: string) => Promise<SessionRow>): Promise<Claim | null> {
    return this.#underLease(id, async (node, lease) =>
      this.#rebuild({ row: await insert(node), log: [] }, lease),
    );
  }

  /** Null if the session has finished, or has just been voided because it cannot go on. Without a claimant, the holder stays as it is. */
  ofStored(row: Pick<SessionRow, "id" | "node">, claimant: Claimant | null): Promise<Claim | null> {
    return this.#takeStored(row, claimant, (taken, lease) => this.#rebuild(taken, lease));
  }

  /** Claims a session only to end it as void. */
  async abort(row: Pick<SessionRow, "id" | "node">, reason: AbortReason): Promise<void> {
    await this.#takeStored(row, null, (taken) => this.#abort(taken, reason));
  }

  async #takeStored(
    { id, node }: Pick<SessionRow, "id" | "node">,
    claimant: Claimant | null,
    use: (taken: Taken, lease: Lease) => Promise<Claim | null>,
  ): Promise<Claim | null> {
    await this.#node.awake();
    await this.#node.recoverIfDead(node);
    return this.#underLease(id, async (self, lease) => {
      const taken = await this.#core.store.transaction((tx) => this.#take(tx, id, self, claimant));
      return taken && use(taken, lease);
    });
  }

  async #abort({ row, log }: Taken, reason: AbortReason): Promise<null> {
    await this.#settlement.abort(row, log, reason);
    return null;
  }

  async #take({ db }: Tx, id: string, node: string, claimant: Claimant | null): Promise<Taken | null> {
    const before = await db
      .selectFrom("sessions")
      .selectAll()
      .where("id", "=", id)
      .forUpdate()
      .executeTakeFirst();
    if (before === undefined || isFinished(before)) return null;
    // Again under the lock, or a device that is only reconnecting could undo a takeover on another node.
    if (claimant !== null) assertMayHold(before, claimant);
    if (!this.#core.games.findRules(before) && (await this.#node.anotherHas(db, before)))
      throw new ApiError("server.unavailable", "Another node has this session's rules. Try again.");
    if (before.hosted) await recordTakeover(db, before);
    const log = await takeLog(db, before);
    const changes = { node, owner: before.owner + 1, hosted: 1, holder: claimant?.holder ?? before.holder };
    await db.updateTable("sessions").set(changes).where("id", "=", id).execute();
    return { row: { ...before, ...changes }, log };
  }

  async #underLease(
    id: string,
    take: (node: string, lease: Lease) => Promise<Claim | null>,
  ): Promise<Claim | null> {
    const { journal } = this.#node;
    const lease = journal.lease(id);
    let claim: Claim | null = null;
    try {
      if (!lease.valid) throw new ApiError("server.unavailable");
      claim = await take(journal.node, lease);
      return claim;
    } finally {
      if (claim === null) lease.release();
    }
  }

  async #rebuild(taken: Taken, lease: Lease): Promise<Claim | null> {
    lease.confirm(taken.row.owner);
    const game = this.#core.games.findRules(taken.row);
    if (game === undefined) return this.#abort(taken, "rules_withdrawn");
    try {
      const claim = this.#resumed(taken, game, await stateOf(game, taken.row, taken.log), lease);
      // The rules are pure: what they cannot show now would close every room that the session got.
      scoreOf(game, claim.session.terms, claim.state);
      game.progress(claim.state.position);
      return claim;
    } catch (error) {
      this.#core.log.error({ err: error, session: taken.row.id }, "voided a session whose rules failed");
      return this.#abort(taken, "rules_failed");
    }
  }

  #resumed({ row, log }: Taken, game: Game, replayed: SessionState, lease: Lease): Claim {
    const { clock } = this.#core;
    const { gameClock } = this.#node;
    const terms = termsOf(row);
    const origin = clock.monotonic() - Math.max(replayed.at, gameClock.elapsedIn(row));
    const session: ClaimedSession = {
      id: row.id,
      playerId: row.player_id,
      game,
      terms,
      startedAt: gameClock.onWallClock(row).started_at,
      matchId: MODES[row.mode].live ? row.contest_id : null,
      log,
      writer: terms.boosters ? new SpendingWriter(this.#core, row, log, lease) : lease,
      elapsed: () => Math.round(clock.monotonic() - origin),
      settle: async (state) => {
        await this.#node.awake();
        return resultOf(await this.#settlement.settle(row, game, state, log), clock.now());
      },
    };
    return { row, session, state: atTime(terms, replayed, session.elapsed()) };
  }
}

interface Taken {
  readonly row: SessionRow;
  readonly log: LogEntry[];
}
