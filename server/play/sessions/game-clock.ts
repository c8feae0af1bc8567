import { sql } from "kysely";
import type { Core } from "../../platform/core.ts";
import { databaseNow } from "../../platform/database/dialect.ts";
import type { Clock } from "../../platform/time/clock.ts";
import { MINUTE_MS } from "../../platform/time/durations.ts";
import { isDead } from "../nodes/membership.ts";
import type { SessionRow } from "./tables.ts";

/** The most that outages may add to one session's deadline. */
export const MAX_REFUND_MS = 5 * MINUTE_MS;

/**
 * The time that games are measured by, on every node alike. It starts as the wall clock, follows none of its
 * steps, and is handed on through the heartbeats. A row's `skew_ms` is how far ahead of it the wall clock was.
 */
export class GameClock {
  readonly #clock: Clock;
  #origin: number;

  private constructor(clock: Clock, time: number) {
    this.#clock = clock;
    this.#origin = clock.monotonic() - time;
  }

  /** Carries on from the nodes that are running, or else from those that ran last. */
  static async start(core: Core): Promise<GameClock> {
    const { living, stopped } = await timesOfNodes(core);
    const times = living.length > 0 ? living : stopped;
    return new GameClock(core.clock, times.length > 0 ? Math.max(...times) : core.clock.now());
  }

  /** After an outage, through which a paused machine may have counted no time. */
  async catchUp(core: Core): Promise<void> {
    const { living } = await timesOfNodes(core);
    this.#origin = Math.min(this.#origin, ...living.map((time) => this.#clock.monotonic() - time));
  }

  now(): number {
    return Math.round(this.#clock.monotonic() - this.#origin);
  }

  /** The wall clock's time, and its skew. */
  stamp(): { readonly now: number; readonly skewMs: number } {
    const now = this.#clock.now();
    return { now, skewMs: now - this.now() };
  }

  elapsedIn({ started_at, skew_ms }: SessionRow): number {
    return this.now() - (started_at - skew_ms);
  }

  /** An open session with its start as the wall clock now has it, which is what clients count from. */
  onWallClock(row: SessionRow): SessionRow {
    if (row.finished_at !== null) return row;
    // In whole seconds, or the two clocks' jitter would move it at every reading.
    const step = Math.round((this.stamp().skewMs - row.skew_ms) / 1000) * 1000;
    return { ...row, started_at: row.started_at + step, skew_ms: row.skew_ms + step };
  }
}

/** The game time now, going by each node's last heartbeat. */
async function timesOfNodes(core: Core): Promise<{ living: number[]; stopped: number[] }> {
  const { store, clock } = core;
  const silence = sql<number | null>`${databaseNow(store.db)} - heard_at`;
  const nodes = await store.db
    .selectFrom("nodes")
    .select(["heartbeat", "skew_ms", silence.as("silenceMs"), isDead(core).as("dead")])
    .execute();
  const times = { living: [] as number[], stopped: [] as number[] };
  for (const { heartbeat, skew_ms, silenceMs, dead } of nodes) {
    const gapMs = dead
      ? Math.max(clock.now() - heartbeat, silenceMs ?? -Infinity)
      : Math.max(0, silenceMs ?? 0);
    // A clock that was set back hides how long the server was down. This much costs nobody playing time.
    times[dead ? "stopped" : "living"].push(heartbeat - skew_ms + (gapMs < 0 ? MAX_REFUND_MS : gapMs));
  }
  return times;
}
