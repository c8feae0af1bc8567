import { DECK, SUITS } from "../../../cards/card.ts";
import { EMPTY, RANK_STEP } from "../../../cards/packed-columns.ts";
import type { Dice } from "../../../search/dice.ts";
import { Frontier } from "../../../search/frontier.ts";
import { longestMove } from "../rules.ts";
import type { FreeCellAction, FreeCellMove, FreeCellView } from "../types.ts";
import { Board, TO_CELL, TO_EMPTY, TO_HOME, packMove } from "./board.ts";
import { WEIGHTS } from "./weights.ts";

/** Packed cards are below this. */
const CARD_CODES = 64;
/** The bit that tells a card from its twin, which has the same rank and colour. */
const TWIN = 2;
const { clz32 } = Math;

/** The twins that can be built on a card. */
function takenBy(base: number): number {
  return ((base - RANK_STEP) ^ 1) | TWIN;
}

/** Best-first search over every move that can matter, so that running out of moves proves a loss. */
export class Search {
  private readonly board: Board;
  private readonly start: Int32Array;
  private readonly frontier: Frontier;
  private readonly dice: Dice;
  private noise = 0;
  /** The visited board that looks best. */
  private best = 0;
  private bestCost = 0;
  /** For each column, how many of the cards that the foundations want next it holds. */
  private readonly wanted: Int32Array;
  /** For each card in a column, how many cards lie on it. */
  private readonly cover = new Uint8Array(CARD_CODES);
  /** For each pair of twins, a bit for each column that they fit on. */
  private readonly takers = new Uint8Array(CARD_CODES);

  constructor(view: FreeCellView, dice: Dice) {
    this.board = new Board(view);
    this.start = this.board.words.slice();
    this.frontier = new Frontier(this.board.words);
    this.wanted = new Int32Array(view.tableau.length);
    this.dice = dice;
  }

  get bytes(): number {
    return this.frontier.bytes + this.board.columns.bytes;
  }

  /** Forgets all boards. Each move's priority will be off by up to `noise`. */
  restart(noise: number): void {
    this.noise = noise;
    this.bestCost = Infinity;
    this.frontier.clear();
    this.board.words.set(this.start);
    this.arrive();
  }

  /** Goes on until `limit` boards have been visited since the restart. */
  run(limit: number): "won" | "lost" | "cut" {
    const { board, frontier } = this;
    while (this.bestCost >= 0) {
      if (frontier.size >= limit) return "cut";
      const move = frontier.take();
      if (move === 0) return "lost";
      board.play(move, null);
      this.arrive();
    }
    return "won";
  }

  /** The actions that win, or else those that lead to the best board found. */
  line(): FreeCellAction[] {
    const { board } = this;
    const moves: FreeCellMove[] = [];
    board.words.set(this.start);
    board.playSafeMoves(moves);
    for (const move of this.frontier.movesTo(this.best)) {
      if (board.isSorted()) break;
      board.play(move, moves);
      board.playSafeMoves(moves);
    }
    const cardsLeft = board.words.subarray(0, board.firstHome).some((word) => word !== EMPTY);
    return board.isSorted() && cardsLeft ? [...moves, { type: "autoComplete" }] : moves;
  }

  private arrive(): void {
    const { board, frontier } = this;
    board.playSafeMoves(null);
    board.normalise();
    if (!frontier.visit()) return;
    const cost = this.appraise();
    if (cost < this.bestCost) {
      this.bestCost = cost;
      this.best = frontier.current;
    }
    this.offerMoves(cost + frontier.depth * WEIGHTS.move);
  }

  /** The board's cost, or -1 for a win. Also fills in `wanted` and `cover`. */
  private appraise(): number {
    const { board, wanted, cover } = this;
    const { columns, words, firstCell, firstHome } = board;
    let away = DECK.length;
    for (let kind = 0; kind < SUITS.length; kind++) away -= words[firstHome + kind]!;
    if (away === 0) return -1;
    let cost = away * WEIGHTS.card;
    for (let at = 0; at < firstCell; at++) {
      if (words[at] !== EMPTY) cost += WEIGHTS.column + columns.cost(words[at]!);
      wanted[at] = 0;
      for (let column = words[at]!, depth = 0; column !== EMPTY; column = columns.below(column), depth++) {
        const card = columns.top(column);
        cover[card] = depth;
        if (!board.canGoHome(card)) continue;
        wanted[at]!++;
        cost += depth * WEIGHTS.buried;
      }
    }
    for (let at = firstCell; at < firstHome; at++) {
      cover[words[at]!] = 0;
      if (words[at] !== EMPTY) cost += WEIGHTS.cell + (at === firstCell ? WEIGHTS.lastCell : 0);
    }
    return cost;
  }

  /** A move's priority is an estimate of the next board's, made without building that board. */
  private offerMoves(priority: number): void {
    const { board, wanted } = this;
    const { columns, words, firstCell, firstHome } = board;
    let emptyColumns = 0;
    let freeCells = 0;
    while (emptyColumns < firstCell && words[emptyColumns] === EMPTY) emptyColumns++;
    while (firstCell + freeCells < firstHome && words[firstCell + freeCells] === EMPTY) freeCells++;
    const ontoCard = longestMove(freeCells, emptyColumns);
    const ontoEmpty = emptyColumns > 0 ? longestMove(freeCells, emptyColumns - 1) : 0;
    for (let to = emptyColumns; to < firstCell; to++)
      this.takers[takenBy(columns.top(words[to]!))]! |= 1 << to;

    for (let from = emptyColumns; from < firstHome; from++) {
      const source = words[from]!;
      if (source === EMPTY) continue;
      const inCell = from >= firstCell;
      const top = board.topAt(from);
      const run = inCell ? 1 : columns.run(source);
      for (let count = 1, rest = source; count <= run && count <= ontoCard; count++) {
        const card = inCell ? top : columns.top(rest);
        rest = inCell ? EMPTY : columns.below(rest);
        let takers = this.takers[card | TWIN]!;
        if (takers === 0 && count > 1 && count > ontoEmpty) continue;
        const freed = inCell
          ? WEIGHTS.cell + (freeCells === 0 ? WEIGHTS.lastCell : 0)
          : this.gainOfLifting(from, rest, count);
        const lifted = priority - freed + (count < run ? WEIGHTS.split : 0);
        for (; takers !== 0; takers &= takers - 1) {
          const to = 31 - clz32(takers & -takers);
          const cost = count * (board.costOn(words[to]!, card) + wanted[to]! * WEIGHTS.buried);
          this.offer(packMove(top, count, columns.top(words[to]!)), lifted + cost);
        }
        if (count <= ontoEmpty && (inCell || rest !== EMPTY)) {
          this.offer(packMove(top, count, TO_EMPTY), lifted + WEIGHTS.column + board.costOn(EMPTY, card));
        }
        if (count > 1) continue;
        if (!inCell && freeCells > 0) {
          this.offer(
            packMove(top, 1, TO_CELL),
            lifted + WEIGHTS.cell + (freeCells === 1 ? WEIGHTS.lastCell : 0),
          );
        }
        if (board.canGoHome(top)) {
          this.offer(
            packMove(top, 1, TO_HOME),
            lifted - WEIGHTS.card + this.cover[top + RANK_STEP]! * WEIGHTS.buried,
          );
        }
      }
    }
    for (let to = emptyColumns; to < firstCell; to++) this.takers[takenBy(columns.top(words[to]!))] = 0;
  }

  private gainOfLifting(from: number, rest: number, count: number): number {
    const { board } = this;
    const { columns } = board;
    const gain =
      columns.cost(board.words[from]!) - columns.cost(rest) + count * this.wanted[from]! * WEIGHTS.buried;
    if (rest === EMPTY) return gain + WEIGHTS.column;
    return board.isSafeHome(columns.top(rest)) ? gain + WEIGHTS.freesSafe : gain;
  }

  private offer(move: number, priority: number): void {
    this.frontier.offer(move, priority + this.dice.roll(this.noise));
  }
}
