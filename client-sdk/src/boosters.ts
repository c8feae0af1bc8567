import type { GameTypes, Rules } from "../../shared/contract/rules.ts";
import type { Balances, BoosterHistory } from "../../shared/protocol/boosters.ts";
import type { SessionInfo } from "../../shared/protocol/sessions.ts";
import { awaitsRescue, judgeBooster, legalBoosters, withOneMore } from "../../shared/session/boosters.ts";
import type { BoosterBudget, BoosterCounts } from "../../shared/session/boosters.ts";
import type { Api, CallOptions, ListOptions } from "./api.ts";
import type { Boosting } from "./prediction.ts";
import type { Sessions } from "./sessions.ts";

/** The boosters that the player owns. A studio's back end grants them, and `session.act` spends them. */
export class Boosters {
  readonly #api: Api;

  constructor(api: Api, sessions: Sessions) {
    this.#api = api;
    sessions.boostingOf = boostingOf;
  }

  /** By name. One that the player has never had is left out. */
  async balances({ signal }: CallOptions = {}): Promise<BoosterCounts> {
    return (await this.#api.request<Balances>("GET", "/v1/me/boosters", { signal })).balances;
  }

  /** Every grant, spend, refund and revocation, newest first. */
  history({ signal, ...query }: ListOptions = {}): Promise<BoosterHistory> {
    return this.#api.request("GET", "/v1/me/boosters/history", { query, signal });
  }
}

function boostingOf<T extends GameTypes>(rules: Rules<T>, { boosters, deadline }: SessionInfo): Boosting<T> {
  const budget = (used: BoosterCounts): BoosterBudget => ({
    allowed: boosters,
    used,
    timed: deadline !== null,
  });
  return {
    legal: ({ position, used }) => legalBoosters(rules, budget(used), position),
    awaitsRescue: ({ position, used }) => awaitsRescue(rules, budget(used), rules.outcome(position)),
    predict({ position, used }, action) {
      const use = judgeBooster(rules, budget(used), position, action);
      if (!use.ok) return use;
      const step = use.booster.apply?.(position, use.target);
      if (step === undefined) return null;
      const { booster } = action;
      const events = [{ type: "boosted", booster } as const, ...step.events];
      return { ok: true, position: step.position, past: [], used: withOneMore(used, booster), events };
    },
  };
}
