import { withoutSecret } from "../../../contract/rules.ts";
import type { Position, Step } from "../../../contract/rules.ts";
import { dealRefusal, spiderRules } from "../rules.ts";
import type { Spider, SpiderAction } from "../types.ts";
import type { Search } from "./search.ts";

export interface Style {
  /** How many boards a plan looks at. */
  readonly lookahead: number;
  /** Whether the plans know the hidden cards. If not, they are made from the view alone. */
  readonly peeks: boolean;
}

export interface Played {
  readonly actions: readonly SpiderAction[];
  /** `unwinnable` is said only of the start, and only by a player who peeks. */
  readonly verdict: "winnable" | "unwinnable" | "unknown";
}

/** How many times as far a player looks before it deals, and before it gives up. */
const BEFORE_DEALING = 4;
const BEFORE_GIVING_UP = 20;

/** One game: the player follows plans while they improve the table, and deals when none does. */
export function playOut(start: Position<Spider>, search: Search, { lookahead, peeks }: Style): Played {
  const actions: SpiderAction[] = [];
  let position = start;

  /** Whether the action showed a card. */
  function act(action: SpiderAction): boolean {
    const step = spiderRules.reduce(position, action) as Step<Spider>;
    actions.push(action);
    position = step.position;
    return step.revealed;
  }

  /** Fills the empty columns and deals, unless a card turns up first and calls for a new plan. */
  function deal(): void {
    for (let revealed = false; !revealed;) {
      const ready = dealRefusal(position) === null;
      revealed = act(ready ? { type: "deal" } : search.filler(withoutSecret<Spider>(position)));
    }
  }

  while (spiderRules.outcome(position) === null) {
    search.restart(peeks ? position : withoutSecret<Spider>(position));
    let finding = search.run(lookahead);
    if (search.line().length === 0) {
      finding = search.run(lookahead * (position.stockCount > 0 ? BEFORE_DEALING : BEFORE_GIVING_UP));
    }
    if (peeks && finding === "exhausted") {
      return { actions, verdict: position === start ? "unwinnable" : "unknown" };
    }
    const plan = search.line();
    for (const action of plan) if (act(action) && !peeks) break;
    if (plan.length > 0) continue;
    if (position.stockCount === 0) break;
    deal();
  }
  return { actions, verdict: spiderRules.outcome(position)?.outcome === "won" ? "winnable" : "unknown" };
}
