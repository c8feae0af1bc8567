// Varied play: what the simulated players choose, and how the servers that Fairdeal is compared with judge it.
import { randomBytes } from "node:crypto";
import type { Game } from "../../shared/contract/game.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { layOut } from "../../shared/session/deal.ts";
import { advance, beginSession } from "../../shared/session/session.ts";
import type { SessionAction, SessionState, Terms } from "../../shared/session/session.ts";

/** Each game is played on one preset: its costliest among those that are dealt quickly. */
export const PRESETS = {
  klondike: "draw-3",
  spider: "one-suit",
  "ball-sort": "large",
  freecell: "classic",
  "pick-and-match": "large",
} as const;
export type VariedGame = keyof typeof PRESETS;
export const VARIED_GAMES = Object.keys(PRESETS) as VariedGame[];

const UNDO_SHARE = 0.3;
/** Practice, since random play soon reaches a dead end, which would end a ranked game. */
const TERMS: Terms = { practice: true, timeLimitMs: null, par: null };

export function rulesOf(name: VariedGame): Game {
  return BUILT_IN_GAMES.find((game) => game.name === name)!;
}

/** A player who chooses at random among the legal moves of a view, and undoes three in ten and every dead end. */
export function randomPlayer(name: VariedGame): (view: object) => SessionAction {
  const game = rulesOf(name);
  let moves = 0;
  return (view) => {
    const legal = game.outcome(view) === null ? game.legalActions(view) : [];
    const undoes = legal.length === 0 || (moves > 0 && Math.random() < UNDO_SHARE);
    moves += undoes ? -1 : 1;
    return undoes ? { type: "undo" } : legal[Math.floor(Math.random() * legal.length)]!;
  };
}

/** Any deal, winnable or not. */
export function dealVaried(name: VariedGame): SessionState {
  const game = rulesOf(name);
  const source = { seed: randomBytes(32).toString("hex"), config: game.presets[PRESETS[name]]!.config };
  return beginSession(game, TERMS, layOut(game, source));
}

/** By the same rules as Fairdeal, but trusting the action's shape, and with no score, events or log. */
export function judge(game: Game, state: SessionState, action: SessionAction): SessionState {
  const step = advance(game, TERMS, state, state.seq + 1, { action, at: 0 });
  if (!step.ok) throw new Error(`${JSON.stringify(action)} was refused: ${step.code}`);
  return step.state;
}

/** A view in small parts: each field, or each item of a long list. A part that has gone is null. */
export type Parts = Record<string, unknown>;

/** The parts that differ between two positions, so that no server has to send more than Fairdeal does. */
export function changedParts(game: Game, after: SessionState, before?: SessionState): Parts {
  const parts: Parts = {};
  for (const field in game.fields) {
    const [now, then] = [Reflect.get(after.position, field), before && Reflect.get(before.position, field)];
    if (now === then) continue;
    if (game.fields[field] === "whole") parts[field] = now;
    else addChangedItems(parts, field, now, then ?? []);
  }
  return parts;
}

/** Both lists are in order of id. */
function addChangedItems(parts: Parts, field: string, now: { id: string }[], then: { id: string }[]): void {
  let next = 0;
  for (const item of now) {
    while (next < then.length && then[next]!.id < item.id) parts[`${field}/${then[next++]!.id}`] = null;
    const earlier = then[next]?.id === item.id ? then[next++] : undefined;
    if (earlier !== item) parts[`${field}/${item.id}`] = item;
  }
  for (const { id } of then.slice(next)) parts[`${field}/${id}`] = null;
}

export function viewFrom(parts: Parts): object {
  const view: Parts = {};
  for (const [key, value] of Object.entries(parts)) {
    const [field, id] = key.split("/") as [string, string?];
    if (id === undefined) view[field] = value;
    else if (value !== null) ((view[field] ??= []) as unknown[]).push(value);
  }
  return view;
}
