import { isLogged } from "../../../rooms/live-session.ts";
import type { LiveSession } from "../../../rooms/live-session.ts";
import { BATCH_RATE } from "../../../shared/protocol/limits.ts";
import type { Batch, PlayState } from "../../../shared/protocol/sessions.ts";
import { TokenBucket } from "../../../shared/protocol/token-bucket.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { PassHolder } from "../../platform/http/pass.ts";
import { accountShares } from "../../platform/pacing/fair-share.ts";
import type { GameCore } from "../core.ts";
import { readLog } from "../journal/stored-log.ts";
import type { Node } from "../nodes/node.ts";
import { assertMayHold } from "./claims.ts";
import { Forwarding } from "./forwarding.ts";
import type { Forwarded } from "./forwarding.ts";
import type { Host } from "./host.ts";
import { isFinished } from "./row.ts";
import type { SessionRow } from "./tables.ts";

/** What batches need of the stored sessions. */
interface Stored {
  /** Throws unless the session is this player's. */
  owned(player: { readonly id: string }, id: string): Promise<SessionRow>;
  /** Of a session that has finished. */
  ending(row: SessionRow): Promise<PlayState>;
}

/** What a session in memory has in place of a socket. */
interface Channel extends PassHolder {
  readonly rate: TokenBucket;
}

/** How long a batch works before the others' work gets a turn. */
const SLICE_MS = 1;

/** Play over plain HTTP: brings each batch of actions to its session's referee, on whichever node it arrives. */
export class Batches {
  readonly #core: GameCore;
  readonly #host: Host;
  readonly #stored: Stored;
  readonly #forwarding: Forwarding;
  readonly #channels = new WeakMap<LiveSession, Channel>();

  constructor(core: GameCore, node: Node, host: Host, stored: Stored) {
    this.#core = core;
    this.#host = host;
    this.#stored = stored;
    this.#forwarding = new Forwarding(core, node, (request) => this.#playForwarded(request));
  }

  /** Only of a session in this node's memory. A ban ends it, and the pass with it. */
  passHolderOf(sessionId: string): PassHolder | undefined {
    const hosted = this.#host.find(sessionId);
    return hosted && this.#channelOf(hosted.live);
  }

  #channelOf(live: LiveSession): Channel {
    let channel = this.#channels.get(live);
    if (channel === undefined)
      this.#channels.set(
        live,
        (channel = { playerId: live.playerId, pass: null, rate: new TokenBucket(BATCH_RATE) }),
      );
    return channel;
  }

  async play(playerId: string, sessionId: string, batch: Batch, address: string): Promise<PlayState> {
    const host = this.#host;
    const player = { id: playerId };
    const claimant = { holder: batch.holder, takeOver: false };
    const known = await host.inTurn(sessionId, () => this.#playIfHeld(playerId, sessionId, batch));
    // A commit proves that the session is still this node's. Without one, only its row can tell.
    if (known?.committed) return known.state;
    const row = await this.#stored.owned(player, sessionId);
    assertMayHold(row, claimant);
    if (known?.owner === row.owner) return known.state;

    if (row.hosted && row.holder !== null && !isFinished(row)) {
      const state = await this.#forwarding.ask(row.node, { playerId, sessionId, owner: row.owner, batch });
      if (state !== null) return state;
    }
    return host.inTurn(sessionId, async () => {
      const latest = await this.#stored.owned(player, sessionId);
      assertMayHold(latest, claimant);
      const live = isFinished(latest) ? null : await host.hold(latest, claimant, address);
      if (live === null) return this.#ended(await this.#stored.owned(player, sessionId), batch);
      const state = await this.playOn(live, batch);
      if (state === null) throw new ApiError("server.unavailable");
      return state;
    });
  }

  /** Null if the session left memory first. Call it in the session's turn. */
  async playOn(live: LiveSession, { seq, actions }: Omit<Batch, "holder">): Promise<PlayState | null> {
    this.#spend(live, Math.max(1, actions.length));
    let since = performance.now();
    const outcome = await live.play(seq, actions, async () => {
      if (performance.now() - since < SLICE_MS) return;
      await accountShares.of(live.playerId).turn();
      since = performance.now();
    });
    return outcome && { ...outcome, now: this.#core.clock.now() };
  }

  async #playIfHeld(playerId: string, sessionId: string, batch: Batch): Promise<Played | null> {
    const hosted = this.#host.find(sessionId);
    if (hosted?.live.playerId !== playerId || hosted.live.holder !== batch.holder) return null;
    const before = hosted.live.referee.acceptedSeq;
    const state = await this.playOn(hosted.live, batch);
    return state && { state, owner: hosted.owner, committed: state.seq > before };
  }

  async #playForwarded({ playerId, sessionId, owner, batch }: Forwarded): Promise<PlayState | null> {
    await accountShares.of(playerId).turn();
    return this.#host.inTurn(sessionId, async () => {
      if (this.#host.find(sessionId)?.owner !== owner) return null;
      return (await this.#playIfHeld(playerId, sessionId, batch))?.state ?? null;
    });
  }

  /** A socket's limits on frames, counted in actions. */
  #spend(live: LiveSession, actions: number): void {
    const now = performance.now();
    const buckets = [this.#channelOf(live).rate, accountShares.of(live.playerId).frames];
    const waitMs = Math.max(...buckets.map((bucket) => bucket.borrow(now, 0)));
    if (waitMs > 0) throw new ApiError("rate.limited", undefined, { retryAfterMs: Math.ceil(waitMs) });
    for (const bucket of buckets) bucket.borrow(now, actions);
  }

  async #ended(row: SessionRow, { seq, actions }: Batch): Promise<PlayState> {
    const { store, games } = this.#core;
    const state = await this.#stored.ending(row);
    if (actions.length === 0) return state;
    const game = games.findRules(row);
    const { log } = await readLog(store.db, row);
    const unplayed = actions.findIndex(
      (action, index) => !game || !isLogged({ game, log }, seq + index, action),
    );
    return unplayed < 0 ? state : { ...state, refused: { seq: seq + unplayed, code: "session.finished" } };
  }
}

interface Played {
  readonly state: PlayState;
  /** The claim that it was played under. */
  readonly owner: number;
  readonly committed: boolean;
}
