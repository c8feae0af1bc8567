import { sql } from "kysely";
import type { LiveSession } from "../../../rooms/live-session.ts";
import { viewOf } from "../../../shared/contract/rules.ts";
import type { Player } from "../../../shared/protocol/accounts.ts";
import type { Mode } from "../../../shared/protocol/modes.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import type {
  Admission,
  PlayState,
  ResumeRequest,
  SessionInfo,
  StartRequest,
} from "../../../shared/protocol/sessions.ts";
import type { AbortReason, SessionState } from "../../../shared/session/session.ts";
import type { HotQuery } from "../../platform/database/hot-query.ts";
import type { Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { derivedId, randomId } from "../../platform/ids.ts";
import { inBatches, pace, urgentWork } from "../../platform/pacing/pace.ts";
import type { Variant } from "../catalogue/catalogue.ts";
import type { GameCore } from "../core.ts";
import { readLog } from "../journal/stored-log.ts";
import type { Node } from "../nodes/node.ts";
import type { Settlement } from "../results/settlement.ts";
import { SETTLED_AT_ONCE } from "../results/weights.ts";
import { alreadyOpen, insertAttempt, OPEN_AND_RANKED, openRankedSession, openSessionIn } from "./attempt.ts";
import type { Attempt, PlayerInPack } from "./attempt.ts";
import { Batches } from "./batches.ts";
import { assertMayHold, Claims } from "./claims.ts";
import { Host } from "./host.ts";
import { infoOf, isFinished, stateOf } from "./row.ts";
import type { SessionRow } from "./tables.ts";

/** What a mode decides about a session that a player starts by themselves. */
export interface Plan extends Pick<Attempt, "deal" | "contestId" | "contestDeal" | "endsBy" | "level"> {
  /**
   * Runs in the transaction that stores the attempt. Throwing refuses the start and spends nothing.
   * It may move the session to another contest, in the table and in `row`.
   */
  onStored?(tx: Tx, row: SessionRow): Promise<void>;
}

export type Planner = (player: Player, variant: Variant, request: StartRequest) => Promise<Plan>;

/** For a mode in which the pack or the contest decides the preset, which may have been retired since that began. */
export interface ContestPlanner {
  plan(player: Player, request: StartRequest): Promise<Plan & { readonly variant: Variant }>;
}

/** Throws the API's error if a player may not compete just now. */
export type EntryCheck = (playerId: string, mode: Mode) => Promise<void>;

const SWEEP_EVERY_MS = 1000;
/** Rules go only when a node stops, and a start looks at once. */
const RULES_CHECK_EVERY_MS = 60_000;
const SWEEP_BATCH = 1000;
/** A session in a room is settled by that room's timer. The sweep steps in only if that has not happened. */
const ROOM_GRACE_MS = 3000;

const sessionById: HotQuery<{ id: string }, SessionRow> = (db, { id }) =>
  db.selectFrom("sessions").selectAll().where("id", "=", id);

/** Starts, resumes and times out the sessions of every mode. */
export class Sessions {
  readonly batches: Batches;
  readonly #core: GameCore;
  readonly #node: Node;
  readonly #claims: Claims;
  readonly #host: Host;
  readonly #planners = new Map<Mode, Planner | ContestPlanner>();
  readonly #entryChecks: EntryCheck[] = [];

  constructor(core: GameCore, node: Node, settlement: Settlement) {
    this.#core = core;
    this.#node = node;
    this.#claims = new Claims(core, node, settlement);
    this.#host = new Host(core, this.#claims);
    this.batches = new Batches(core, node, this.#host, {
      owned: (player, id) => this.owned(player, id),
      ending: (row) => this.#endingOf(row),
    });
    core.jobs.add({ name: "deadlines", everyMs: SWEEP_EVERY_MS, shared: true, run: () => this.#sweep() });
    core.jobs.add({
      name: "withdrawn rules",
      everyMs: RULES_CHECK_EVERY_MS,
      shared: false,
      run: () => this.#voidWithoutRules(),
    });
  }

  /** How many sessions this node has in memory. */
  get hosted(): number {
    return this.#host.size;
  }

  defineMode(mode: Mode, planner: Planner | ContestPlanner): void {
    this.#planners.set(mode, planner);
  }

  checkEntriesWith(check: EntryCheck): void {
    this.#entryChecks.push(check);
  }

  /** Throws unless the player could start a session of a mode that takes the seat now. */
  async assertMayCompete(playerId: string, mode: Mode): Promise<void> {
    await this.#assertNoneOpen(() => openRankedSession(this.#core.store, playerId));
    for (const check of this.#entryChecks) await check(playerId, mode);
  }

  assertNoneOpenIn(pack: PlayerInPack): Promise<void> {
    return this.#assertNoneOpen(() => openSessionIn(this.#core.store.db, pack));
  }

  /** One that is out of time, or has lost its rules, is settled instead. */
  async #assertNoneOpen(find: () => Promise<SessionRow | undefined>): Promise<void> {
    let open = await find();
    if (
      open &&
      ((open.deadline ?? Infinity) <= this.#node.gameClock.now() || !this.#core.games.findRules(open))
    ) {
      await this.#host.settleIfEnded(open);
      open = await find();
    }
    if (open !== undefined) throw alreadyOpen(open);
  }

  start(player: Player, request: StartRequest, address: string): Promise<Admission> {
    const holder = request.holder ?? randomId();
    const id = derivedId(player.id, holder, request.game, request.mode);
    return this.#host.inTurn(id, async () => {
      const repeated = await this.find(id);
      if (repeated !== undefined)
        return this.#admit(player, repeated, { ...request, holder, takeOver: false }, address);
      return this.#startAnew(id, player, { ...request, holder }, address);
    });
  }

  async #startAnew(
    id: string,
    player: Player,
    request: StartRequest & { holder: string },
    address: string,
  ): Promise<Admission> {
    const { store } = this.#core;
    const { mode, holder } = request;
    const planner = this.#planners.get(mode);
    if (planner === undefined)
      throw new ApiError("request.invalid", `mode: a ${mode} session is started by its match.`);
    const { rankedDeal, takesSeat, board } = MODES[mode];
    if (request.pack !== undefined && board !== "levels")
      throw new ApiError("request.invalid", 'pack: a pack is played in the mode "campaign".');
    if (rankedDeal && (request.level ?? request.difficulty) !== undefined) {
      throw new ApiError("request.invalid", `A ${mode} game cannot choose a level or a difficulty.`);
    }
    const makePlan = this.#planning(planner, player, request);
    this.#host.assertRoomForOneMore(address, player.id);
    if (takesSeat) await this.assertMayCompete(player.id, mode);

    const plan = await makePlan();
    const attempt: Attempt = { ...plan, id, playerId: player.id, mode };
    const claim = await this.#claims.ofNew(id, (node) =>
      store.sharedTransaction(async (tx) => {
        if (attempt.contestId !== undefined) await this.#assertNotDeleted(tx, player);
        const row = await insertAttempt(store, tx.db, attempt, this.#node.gameClock, node, holder);
        await plan.onStored?.(tx, row);
        return row;
      }),
    );
    const row = claim?.row ?? (await this.owned(player, id));
    return this.#admission(player, row, await this.#host.holdClaim(claim, holder, address), request);
  }

  /** Refuses a game or a preset that is not offered at once, before anything is asked of the database. */
  #planning(
    planner: Planner | ContestPlanner,
    player: Player,
    request: StartRequest,
  ): () => ReturnType<ContestPlanner["plan"]> {
    if ("plan" in planner) return () => planner.plan(player, request);
    const lookUp = MODES[request.mode].rankedDeal ? "rankedVariant" : "variant";
    const variant = this.#core.games[lookUp](request.game, request.preset);
    return async () => ({ variant, ...(await planner(player, variant, request)) });
  }

  /** Locks the player's row, so that a deletion sees every contest that they have entered. */
  async #assertNotDeleted({ db }: Tx, { id }: Player): Promise<void> {
    await db
      .selectFrom("players")
      .select("id")
      .where("id", "=", id)
      .where("deleted_at", "is", null)
      .forShare()
      .executeTakeFirstOrThrow(() => new ApiError("auth.revoked"));
  }

  /** Stores a session that a match starts. Its clock runs from now, and its player resumes it. */
  create(tx: Tx, attempt: Attempt): Promise<SessionRow> {
    const { gameClock, journal } = this.#node;
    return insertAttempt(this.#core.store, tx.db, attempt, gameClock, journal.node, null);
  }

  resume(player: Player, id: string, request: ResumeRequest, address: string): Promise<Admission> {
    return this.#host.inTurn(id, async () =>
      this.#admit(player, await this.owned(player, id), request, address),
    );
  }

  async #admit(
    player: Player,
    row: SessionRow,
    { holder = randomId(), takeOver, transport }: ResumeRequest,
    address: string,
  ): Promise<Admission> {
    const claimant = { holder, takeOver };
    assertMayHold(row, claimant);
    const live = isFinished(row) ? null : await this.#host.hold(row, claimant, address);
    return this.#admission(player, row, live, { holder, transport });
  }

  async #admission(
    player: Player,
    known: SessionRow,
    live: LiveSession | null,
    { holder, transport }: Pick<StartRequest, "transport"> & { holder: string },
  ): Promise<Admission> {
    const { clock } = this.#core;
    const overHttp = transport === "http";
    if (live !== null) {
      const admitted = { session: this.#infoOf(known), holder, seat: null, final: null };
      if (!overHttp)
        return { ...admitted, seat: await this.#host.seatAt(live, known.game, player), now: clock.now() };
      const state = await this.batches.playOn(live, { seq: live.referee.acceptedSeq + 1, actions: [] });
      if (state === null) throw new ApiError("server.unavailable");
      return { ...admitted, state, now: state.now };
    }
    const row = isFinished(known) ? known : await this.find(known.id);
    if (row === undefined) throw new ApiError("session.not_found");
    const state = await this.#endingOf(row);
    const { seq, view, now } = state;
    const final = { seq, view };
    return { session: this.#infoOf(row), holder, seat: null, ...(overHttp && { state }), final, now };
  }

  /** A finished session's result stands without its rules, but its table cannot be laid out. */
  async #endingOf(row: SessionRow): Promise<PlayState> {
    const { store, games, clock } = this.#core;
    const { log } = await readLog(store.db, row);
    const game = games.findRules(row);
    const state = game && (await stateOf(game, row, log).catch(() => undefined));
    const { deadline, result } = this.#infoOf(row);
    return {
      seq: log.length,
      view: state ? { ...viewOf(game, state.position) } : {},
      legalActions: [],
      legalBoosters: [],
      boostersUsed: result?.aids.boosters ?? {},
      canUndo: false,
      events: [],
      score: result?.score ?? 0,
      deadline,
      now: clock.now(),
      refused: null,
      result,
    };
  }

  #infoOf(row: SessionRow): SessionInfo {
    return infoOf(this.#node.gameClock.onWallClock(row), this.#core.clock.now());
  }

  async read(player: Player, id: string): Promise<SessionInfo> {
    const row = await this.owned(player, id);
    if (isFinished(row) || this.#core.games.findRules(row)) return this.#infoOf(row);
    await this.#settleAll([row]);
    return this.#infoOf(await this.owned(player, id));
  }

  find(id: string): Promise<SessionRow | undefined> {
    return this.#core.store.first(sessionById, { id });
  }

  /** Someone else's session is "not found", so that ids cannot be probed. */
  async owned(player: Pick<Player, "id">, id: string): Promise<SessionRow> {
    const row = await this.find(id);
    if (row?.player_id !== player.id) throw new ApiError("session.not_found");
    return row;
  }

  /** The session after its last committed action, secrets and all. It does not disturb play. */
  async storedState(row: SessionRow): Promise<SessionState> {
    const { store, games } = this.#core;
    return (
      this.#host.liveOf(row)?.referee.stored ??
      stateOf(games.rulesOf(row), row, (await readLog(store.db, row)).log)
    );
  }

  /** Ends a session for its player, on whichever node it is. */
  resign(row: Pick<SessionRow, "id" | "node">): Promise<void> {
    return this.#host.resign(row);
  }

  /** Ends an open session as void, on whichever node it is. Its player reads the reason in its result. */
  void(row: Pick<SessionRow, "id" | "node">, reason: AbortReason): Promise<void> {
    return this.#host.inTurn(row.id, () => this.#claims.abort(row, reason));
  }

  /** Resigns every open session of a player, on whichever nodes they are. */
  async resignAllOf(playerId: string): Promise<void> {
    const rows = await this.#core.store.db
      .selectFrom("sessions")
      .select(["id", "node"])
      .where("player_id", "=", playerId)
      .where("finished_at", "is", null)
      .execute();
    for (const row of rows) {
      await this.resign(row);
      await pace(urgentWork);
    }
  }

  async #sweep(): Promise<void> {
    await this.#node.awake();
    const now = this.#node.gameClock.now();
    const overdue = await this.#core.store.db
      .selectFrom("sessions")
      .select(["id", "node", "owner"])
      .where("finished_at", "is", null)
      .where("deadline", "<=", now)
      .where((eb) =>
        eb("hosted", "=", 0)
          .or("node", "=", this.#node.journal.node)
          .or("deadline", "<=", now - ROOM_GRACE_MS),
      )
      .orderBy("deadline")
      .limit(SWEEP_BATCH)
      .execute();
    await this.#settleAll(overdue);
  }

  /** Frees their players, matches and tournaments at once. Practice blocks nothing, and waits until it is opened. */
  async #voidWithoutRules(): Promise<void> {
    const { store, games } = this.#core;
    const stranded = await store.db
      .selectFrom("sessions")
      .select(["id", "node", "owner"])
      .where(OPEN_AND_RANKED)
      .where(sql`game || '@' || rules_version`, "not in", games.rulesKeys)
      .execute();
    await this.#settleAll(stranded);
  }

  async #settleAll(sessions: readonly Pick<SessionRow, "id" | "node" | "owner">[]): Promise<void> {
    const { log } = this.#core;
    for (const rows of inBatches(sessions, SETTLED_AT_ONCE)) {
      if (this.#node.journal.fenced) return;
      await Promise.all(
        rows.map((row) =>
          this.#host.settleIfEnded(row).catch((error: unknown) => {
            // A refusal means that it is another node's to settle.
            log[error instanceof ApiError ? "debug" : "error"](
              { err: error, session: row.id },
              "could not settle",
            );
          }),
        ),
      );
      await pace(urgentWork);
    }
  }
}
