import { RANKS } from "../../cards/card.ts";
import { dealAcross } from "../../cards/piles.ts";
import { cardSchema } from "../../cards/schema.ts";
import { faultAt } from "../../levels/parse.ts";
import type { Checked, Fault } from "../../levels/parse.ts";

// A board as Freecell Solver and PySol write it: a line for each column, from the bottom card up.

const FOUNDATIONS = /^(foundations?|founds)\s*:/i;
const CELLS = /^(free\s*cells?|fc|cells)\s*:/i;
const FOUNDATION = /^([SHDC])-(10|[0A2-9TJQK])$/i;
/** The deal as it lies on the screen has these many cards in its rows. */
const ROWS = "8,8,8,8,8,8,4";

function wordsOf(line: string): string[] {
  return line.split(/[\s,;]+/).filter((word) => word !== "");
}

function isCard(word: string): boolean {
  return cardSchema.safeParse(word).success;
}

/** Null for a text that has no line of cards, or is JSON. */
export function boardFromText(text: string): Checked<unknown> | null {
  if (/^\s*[[{/]/.test(text)) return null;
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/#.*/, "").trim());
  const cardsIn = (line: string): string[] => wordsOf(line.replace(/^:/, ""));
  if (!lines.map(cardsIn).some((words) => words.length > 1 && words.every(isCard))) return null;

  const faults: Fault[] = [];
  const columns: string[][] = [];
  const board: { cells?: string[]; foundations?: Record<string, number> } = {};
  for (const [index, line] of lines.entries()) {
    const report = (cause: string): void =>
      void faults.push({ ...faultAt([], cause), place: `line ${index + 1}` });
    const checked = (cards: string[]): string[] => {
      const stray = cards.find((word) => !isCard(word));
      if (stray !== undefined) report(cardSchema.safeParse(stray).error!.issues[0]!.message);
      return cards;
    };
    if (FOUNDATIONS.test(line)) {
      if (board.foundations) report("the foundations are given twice");
      board.foundations = {};
      for (const word of wordsOf(line.replace(FOUNDATIONS, ""))) {
        const [, suit, rank] = FOUNDATION.exec(word.toUpperCase()) ?? [];
        if (suit === undefined)
          report(`"${word}" is not a foundation: write its suit and top rank, as in H-5 or S-0`);
        else if (suit in board.foundations) report(`the foundation ${suit} is given twice`);
        else board.foundations[suit] = RANKS.findIndex((each) => each === rank!.replace("10", "T")) + 1;
      }
    } else if (CELLS.test(line)) {
      if (board.cells) report("the free cells are given twice");
      board.cells = checked(wordsOf(line.replace(CELLS, "")).filter((word) => !/^[-*]+$/.test(word)));
    } else if (line !== "") {
      columns.push(checked(cardsIn(line)));
    }
  }
  if (faults.length > 0) return { ok: false, faults };
  const isInRows = columns.map(({ length }) => length).join() === ROWS && Object.keys(board).length === 0;
  return {
    ok: true,
    value: {
      columns: isInRows
        ? dealAcross(
            columns.flat().map((word) => cardSchema.parse(word)),
            columns[0]!.length,
          )
        : columns,
      ...board,
    },
  };
}
