import { matchTopic } from "../../../rooms/match-room.ts";
import { MODES } from "../../../shared/protocol/modes.ts";
import type { Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { randomId } from "../../platform/ids.ts";
import { Share } from "../../platform/pacing/fair-share.ts";
import { pace } from "../../platform/pacing/pace.ts";
import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import type { Node } from "../../play/nodes/node.ts";
import type { Ledger } from "../../play/results/ledger.ts";
import { matchKey } from "../../play/results/locks.ts";
import { openRankedSession } from "../../play/sessions/attempt.ts";
import type { Deal } from "../../play/sessions/deal.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import { openDeals } from "../../play/sessions/writes.ts";
import { LockedMatch } from "./locked-match.ts";
import { BLIP_MS, COUNTDOWN_MS, isDodging, nextStep } from "./phases.ts";
import type { Step } from "./phases.ts";
import { findMatch, isGathering, livingNodes } from "./rows.ts";
import type { Entrant, MatchRow } from "./tables.ts";

interface Needs {
  readonly core: GameCore;
  readonly node: Node;
  readonly ledger: Ledger;
  readonly sessions: Sessions;
  readonly dealer: Dealer;
}

/** Runs in the transaction that cancels a duel. */
export type NoShowListener = (tx: Tx, playerId: string) => Promise<void>;

type Change = (match: LockedMatch) => Promise<void> | void;

/** What is due sooner gets a timer, since players are watching. The rest is left to the sweep. */
const TIMER_WITHIN_MS = 10_000;
const SWEEP_BATCH = 500;

/** Every change to a stored match goes through here, and is followed by whatever steps it makes due. */
export class Lifecycle {
  readonly #core: GameCore;
  readonly #services: Needs;
  readonly #noShowListeners: NoShowListener[] = [];
  readonly #timers = new Map<string, NodeJS.Timeout>();
  readonly #waking = new Map<string, Promise<void>>();
  readonly #share = new Share();
  #closed = false;

  constructor(services: Needs) {
    this.#core = services.core;
    this.#services = services;
  }

  onNoShow(listener: NoShowListener): void {
    this.#noShowListeners.push(listener);
  }

  /**
   * Locks are taken in one order: the match's key, its sessions, its row. Ending a match writes its sessions,
   * so whatever may do that takes the key first. A result does already, and ends a match in play.
   * Only a waiting entry has a session and can end without one.
   */
  async change(id: string, change: Change): Promise<MatchRow> {
    const { store } = this.#core;
    const mayWriteSessions = (await findMatch(store.db, id))?.phase === "waiting";
    const work = (tx: Tx): Promise<MatchRow> => this.changeIn(tx, id, change);
    return mayWriteSessions
      ? this.#services.ledger.transactionFor([matchKey(id)], work)
      : store.transaction(work);
  }

  /** `tx` must have the match's key if the change can end a match that has sessions. */
  async changeIn(tx: Tx, id: string, change: Change): Promise<MatchRow> {
    const match = await LockedMatch.lock(tx, id);
    await change(match);
    if (isGathering(match.row)) await this.#noticeDeadNodes(match);
    let step = await this.#nextStep(match);
    for (; step.kind !== "wait" && step.kind !== "start"; step = await this.#nextStep(match)) {
      if (step.kind === "forget") {
        await tx.db.deleteFrom("matches").where("id", "=", id).execute();
        return match.row;
      }
      await this.#take(match, step);
    }
    // A start needs a deal, which no transaction may wait for, so it is left due.
    match.set({ due_at: step.kind === "wait" ? step.until : match.row.starts_at });
    await match.save();
    tx.afterCommit(() => {
      this.#core.realtime.presence.publish(matchTopic(id), match.row.version);
      if (step.kind === "wait") this.schedule(match.row);
      else void this.#wake(id);
    });
    return match.row;
  }

  /** Takes a player out of a match that has not begun. */
  async walkOut(match: LockedMatch, playerId: string): Promise<void> {
    const entrant = match.find(playerId);
    if (entrant === undefined || !isGathering(match.row)) return;
    if (MODES[match.row.mode].lobby) return match.remove(entrant);
    const dodged = isDodging(match.row, match.entrants, entrant, this.#core.clock.now());
    await this.cancel(match, dodged ? "no_show" : "left", dodged ? [entrant] : []);
  }

  async cancel(
    match: LockedMatch,
    reason: MatchRow["cancelled"],
    missing: readonly Entrant[],
  ): Promise<void> {
    const { tx, row } = match;
    await this.#end(match, { phase: "cancelled", cancelled: reason, live: 0 });
    for (const entrant of await this.#toBlame(match, missing)) {
      await match.update(entrant, { no_show: 1 });
      await tx.db
        .deleteFrom("queue_tickets")
        .where("player_id", "=", entrant.player_id)
        .where("match_id", "=", row.id)
        .execute();
      for (const listener of this.#noShowListeners) await listener(tx, entrant.player_id);
    }
    // The others keep their places, and can be paired once they are back in the queue's room.
    await tx.db
      .updateTable("queue_tickets")
      .set({ match_id: null, present_until: this.#core.clock.now() })
      .where("match_id", "=", row.id)
      .execute();
  }

  /** Nobody whom an outage may have kept away: of any node since the pairing, or of their own at any time. */
  async #toBlame({ tx, row }: LockedMatch, missing: readonly Entrant[]): Promise<Entrant[]> {
    if (missing.length === 0 || this.#services.node.hadOutageSince(row.created_at)) return [];
    const living = await livingNodes(tx.db).execute();
    return missing.filter(({ node }) => living.some(({ id }) => id === node));
  }

  schedule({ id, due_at }: MatchRow): void {
    clearTimeout(this.#timers.get(id));
    this.#timers.delete(id);
    const delay = (due_at ?? Infinity) - this.#core.clock.now();
    if (this.#closed || delay > TIMER_WITHIN_MS) return;
    const wake = (): void => {
      this.#timers.delete(id);
      void this.#wakeAgain(id);
    };
    this.#timers.set(id, setTimeout(wake, Math.max(0, delay)));
  }

  /** Takes the steps that are due, whichever node was to take them. */
  async sweep(): Promise<void> {
    const { store, clock, games } = this.#core;
    const due = await store.db
      .selectFrom("matches")
      .select("id")
      .where("due_at", "<=", clock.now())
      .where("game", "in", games.names)
      .orderBy("due_at")
      .limit(SWEEP_BATCH)
      .execute();
    // Side by side, so that a preset which is out of deals holds up no other.
    await Promise.all(due.map(({ id }) => this.#wakeAgain(id)));
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const timer of this.#timers.values()) clearTimeout(timer);
    await Promise.all(this.#waking.values());
  }

  async #wakeAgain(id: string): Promise<void> {
    await this.#waking.get(id);
    await this.#wake(id);
  }

  async #wake(id: string): Promise<void> {
    if (this.#closed) return;
    const waking =
      this.#waking.get(id) ??
      this.#startIfDue(id)
        .catch((error: unknown) => {
          // A refusal, such as an empty pool of deals, is tried again by the sweep.
          this.#core.log[error instanceof ApiError ? "warn" : "error"](
            { err: error, match: id },
            "match is late",
          );
        })
        .finally(() => this.#waking.delete(id));
    this.#waking.set(id, waking);
    await waking;
  }

  /** Matches that fall due together take turns. False if the server has closed meanwhile. */
  async #ownTurn(): Promise<boolean> {
    await pace(this.#share);
    return !this.#closed;
  }

  async #startIfDue(id: string): Promise<void> {
    if (!(await this.#ownTurn())) return;
    const { phase, due_at, starts_at, game, preset } = await this.change(id, () => {});
    if (phase !== "countdown" || due_at !== starts_at || starts_at! > this.#core.clock.now()) return;
    const deal = await this.#services.dealer.rankedDeal(this.#core.games.storedVariant({ game, preset }));
    if (!(await this.#ownTurn())) return;
    await this.change(id, async (match) => {
      if ((await this.#nextStep(match)).kind === "start") await this.#start(match, deal);
    });
  }

  async #start(match: LockedMatch, deal: Deal): Promise<void> {
    const { tx, row } = match;
    const variant = this.#core.games.storedVariant(row);
    match.set({ phase: "playing", starts_at: this.#core.clock.now() });
    for (const entrant of match.entrants) {
      const attempt = { id: randomId(), playerId: entrant.player_id, variant, mode: row.mode, deal };
      await this.#services.sessions.create(tx, { ...attempt, contestId: row.id });
      await match.update(entrant, { session_id: attempt.id });
    }
    await tx.db.deleteFrom("queue_tickets").where("match_id", "=", row.id).execute();
  }

  /** A node that is killed reports no closed sockets. Its players are away until they come back. */
  async #noticeDeadNodes(match: LockedMatch): Promise<void> {
    const connected = match.entrants.filter(({ node, away_at }) => node !== null && away_at === null);
    if (connected.length === 0) return;
    const alive = await livingNodes(match.tx.db).execute();
    for (const entrant of connected.filter(({ node }) => !alive.some(({ id }) => id === node))) {
      await match.update(entrant, { away_at: this.#core.clock.now() - BLIP_MS });
    }
  }

  async #nextStep({ tx, row, entrants }: LockedMatch): Promise<Step> {
    const now = this.#core.clock.now();
    const busy: Entrant[] = [];
    if (row.phase === "countdown" && now >= row.starts_at!) {
      for (const entrant of entrants)
        if (await openRankedSession(this.#core.store, entrant.player_id, tx.db)) busy.push(entrant);
    }
    return nextStep(row, entrants, busy, now);
  }

  async #take(match: LockedMatch, step: Step): Promise<void> {
    switch (step.kind) {
      case "count-down":
        for (const entrant of step.without) await match.remove(entrant);
        return match.set({ phase: "countdown", starts_at: this.#core.clock.now() + COUNTDOWN_MS });
      case "reopen-lobby":
        for (const entrant of step.unready) await match.update(entrant, { ready: 0 });
        return match.set({ phase: "lobby", starts_at: null });
      case "cancel":
        return this.cancel(match, step.reason, step.noShows);
      case "finish":
        return this.#end(match, { phase: "finished" });
      case "close":
        return match.set({ live: 0 });
    }
  }

  /** Nobody can play the match's deals any more, so their seeds and replays open. */
  async #end(match: LockedMatch, changes: Partial<MatchRow>): Promise<void> {
    const now = this.#core.clock.now();
    match.set({ ...changes, ended_at: now });
    await openDeals(match.tx.db, match.row.id, now);
  }
}
