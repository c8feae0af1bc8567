import type { Core } from "../core.ts";
import { accountShares, addressShares } from "../pacing/fair-share.ts";
import { FleetingMap } from "../pacing/fleeting-map.ts";
import type { Limit } from "../pacing/limits.ts";
import { ApiError } from "./api-error.ts";
import type { Route } from "./route.ts";

export interface Caller {
  readonly address: string;
  /** Null unless a token has proved it. */
  readonly playerId: string | null;
}

interface Lane {
  running: number;
  readonly waiting: Set<() => void>;
}

/** Fewer than a node has connections to Postgres, so that one caller cannot hold them all. */
const AT_ONCE = 4;
/** Well short of a client's timeout. Refusing any sooner would only make a flood come round faster. */
const PATIENCE_MS = 5000;
const RETRY_AFTER_MS = 1000;
/** About what reading a request and checking its token take, which comes before its turn. */
const ARRIVAL_MS = 0.2;
/** The most of an address's limit that one account can take from its neighbours. */
const ACCOUNT_PART = 0.5;

/** Decides when a request is served: a few of each caller's at once, within the limits, in their share of the event loop. */
export class Throttle {
  readonly #core: Pick<Core, "settings" | "limits">;
  readonly #lanes = new FleetingMap<Lane>();

  constructor(core: Pick<Core, "settings" | "limits">) {
    this.#core = core;
  }

  run(route: Route, caller: Caller, serve: () => Promise<void>): Promise<void> {
    const { addressLimits } = this.#core.settings;
    const { address, playerId } = caller;
    const inTurn = async (): Promise<void> => {
      try {
        if (route.addressLimit && addressLimits) await this.#spend(route.addressLimit, caller);
      } finally {
        // A refusal waits its turn too, or a flood of them would have the loop to itself.
        const share = playerId === null ? addressShares.of(address) : accountShares.of(playerId);
        await share.turnIfBusy();
        share.charge(ARRIVAL_MS);
      }
      await serve();
    };
    // Polls have a lane of their own, or a few that wait would hold up the player's actions.
    if (playerId !== null) return this.#inLane(route.longPoll ? `${playerId} polls` : playerId, inTurn);
    // By route, so that a class whose passwords are being hashed can still read the boards.
    return addressLimits ? this.#inLane(`${address} ${route.path}`, inTurn) : inTurn();
  }

  /** An address's signed-in players have a count of their own, and each of them has one besides. */
  async #spend(limit: Limit, { address, playerId }: Caller): Promise<void> {
    const { limits } = this.#core;
    if (playerId === null) return void (await limits.spend(limit, address));
    const account = `player ${playerId} ${address}`;
    if ((await limits.spend(limit, account)) > limit.points * ACCOUNT_PART) return;
    await limits.spend(limit, `players ${address}`).catch(async (refusal: unknown) => {
      await limits.refund(limit, account);
      throw refusal;
    });
  }

  async #inLane(key: string, work: () => Promise<void>): Promise<void> {
    const lane = this.#lanes.get(key) ?? { running: 0, waiting: new Set() };
    this.#lanes.set(key, lane);
    if (lane.running < AT_ONCE) lane.running++;
    else await placeIn(lane);
    try {
      await work();
    } finally {
      const [next] = lane.waiting;
      if (next !== undefined) next();
      else if (--lane.running === 0) this.#lanes.delete(key);
    }
  }
}

function placeIn({ waiting }: Lane): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      waiting.delete(admit);
      reject(new ApiError("rate.limited", "Too many requests at once.", { retryAfterMs: RETRY_AFTER_MS }));
    }, PATIENCE_MS);
    function admit(): void {
      waiting.delete(admit);
      clearTimeout(timer);
      resolve();
    }
    waiting.add(admit);
  });
}
