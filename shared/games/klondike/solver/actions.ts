import { suitOf } from "../../../cards/card.ts";
import type { Card } from "../../../cards/card.ts";
import type { Position } from "../../../contract/rules.ts";
import { canAutoComplete, fitsColumn } from "../legality.ts";
import { klondikeRules } from "../rules.ts";
import type { Klondike, KlondikeAction, KlondikePlace } from "../types.ts";
import { unpack } from "./bits.ts";
import { HOME } from "./board.ts";

/** Among packed moves, one draw from the stock. */
export const DRAW = 2 * HOME;

/** Spells packed moves out as real actions, with the draws and the shifts between twins that they imply. */
export function toActions(start: Position<Klondike>, moves: readonly number[]): KlondikeAction[] {
  const actions: KlondikeAction[] = [];
  let position = start;

  function act(action: KlondikeAction): void {
    const step = klondikeRules.reduce(position, action);
    if (!step.ok) throw new Error(`The solver's ${JSON.stringify(action)} was refused: ${step.code}`);
    position = step.position;
    actions.push(action);
  }

  function toColumn(from: KlondikePlace, card: Card, count: number): void {
    const col = position.tableau.findIndex((column) => fitsColumn(column, card));
    act({ type: "move", from, to: { zone: "tableau", col }, count });
  }

  function moveCard(card: Card, home: boolean): void {
    const foundation: KlondikePlace = { zone: "foundation", col: suitOf(card) };
    if (position.foundations[suitOf(card)]!.at(-1) === card) return toColumn(foundation, card, 1);
    const col = position.tableau.findIndex((column) => column.includes(card));
    const column = position.tableau[col];
    const from: KlondikePlace = column ? { zone: "tableau", col } : { zone: "waste", col: 0 };
    const count = column ? column.length - column.indexOf(card) : 1;
    if (!column) while (position.waste.at(-1) !== card) act({ type: "draw" });
    if (!home) return toColumn(from, card, count);
    if (column && count > 1) toColumn(from, column.at(1 - count)!, count - 1);
    act({ type: "move", from, to: foundation, count: 1 });
  }

  for (const move of moves) {
    if (canAutoComplete(position)) break;
    if (move === DRAW) act({ type: "draw" });
    else moveCard(unpack(move % HOME), move >= HOME);
  }
  if (canAutoComplete(position)) actions.push({ type: "autoComplete" });
  return actions;
}
