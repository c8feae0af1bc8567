// The entry `fairdeal-client/games`. A bundler keeps only the rules that are imported.
import type { Rules } from "../../shared/contract/rules.ts";
import { ballSortRules } from "../../shared/games/ball-sort/rules.ts";
import type { BallSort } from "../../shared/games/ball-sort/rules.ts";
import { freeCellRules } from "../../shared/games/freecell/rules.ts";
import type { FreeCell } from "../../shared/games/freecell/rules.ts";
import { klondikeRules } from "../../shared/games/klondike/rules.ts";
import type { Klondike } from "../../shared/games/klondike/rules.ts";
import { pickAndMatchRules } from "../../shared/games/pick-and-match/rules.ts";
import type { PickAndMatch } from "../../shared/games/pick-and-match/rules.ts";
import { spiderRules } from "../../shared/games/spider/rules.ts";
import type { Spider } from "../../shared/games/spider/rules.ts";

export { ballSortRules, freeCellRules, klondikeRules, pickAndMatchRules, spiderRules };

/** Each game's types, by its name. A studio adds its own game to this interface with `declare module`. */
export interface Games {
  "ball-sort": BallSort;
  "pick-and-match": PickAndMatch;
  klondike: Klondike;
  freecell: FreeCell;
  spider: Spider;
}

export type GameName = keyof Games;

export const BUILT_IN_RULES: readonly Rules[] = [
  ballSortRules,
  pickAndMatchRules,
  klondikeRules,
  freeCellRules,
  spiderRules,
];
