import { KING } from "../../../cards/card.ts";
import { EMPTY, RANK_STEP } from "../../../cards/packed-columns.ts";
import type { Position } from "../../../contract/rules.ts";
import type { Budget } from "../../../contract/solver.ts";
import { lowest } from "../../../search/bits.ts";
import type { Dice } from "../../../search/dice.ts";
import { Frontier, PRIORITIES } from "../../../search/frontier.ts";
import { hasRoom } from "../../../search/growth.ts";
import type { Spider, SpiderAction } from "../types.ts";
import { Board, DEAL, packMove, toAction } from "./board.ts";
import { WEIGHTS } from "./weights.ts";

/** How far off a move's priority may be, so that no two games of a deal are alike. */
const NOISE = 8;
/** A long search finds the same boards in any order, so one that knows the cards also misjudges them a little. */
const JUDGING_NOISE = 24;
/** A few milliseconds of work. */
const BOARDS_PER_CLOCK_READ = 2048;

/**
 * Best-first search for the best position to be had before the next deal. Given the secret, it tries
 * dealing too when all else is tried, so that running out of moves proves a loss.
 */
export class Search {
  /** Once the budget is spent, every run is cut at once. */
  spent = false;
  private readonly board: Board;
  private readonly frontier: Frontier;
  private readonly dice: Dice;
  private readonly budget: Budget | null;
  /** By rank, where it is welcome: a bit for each column that would take it. */
  private readonly takers = new Int32Array(32);
  private visits = 0;
  private knowsStock = false;
  private stockCount = 0;
  /** Whether to look only for the best way to fill the empty columns, which a deal needs. */
  private filling = false;
  private best = 0;
  private bestCost = 0;
  private startCost = 0;

  constructor(width: number, dice: Dice, budget: Budget | null = null) {
    this.board = new Board(width);
    this.frontier = new Frontier(this.board.words);
    this.dice = dice;
    this.budget = budget;
  }

  restart(position: Position<Spider>): void {
    this.knowsStock = position.secret !== null;
    this.stockCount = position.stockCount;
    this.board.load(position);
    this.frontier.clear();
    this.frontier.visit();
    this.best = this.frontier.current;
    this.startCost = this.bestCost = this.board.cost();
    this.offerMoves(this.startCost);
  }

  /** Goes on until `limit` boards have been visited since the restart. */
  run(limit: number): "won" | "exhausted" | "cut" {
    const { board, frontier } = this;
    while (frontier.size < limit && !this.spent) {
      const move = frontier.take();
      if (move === 0) return "exhausted";
      board.play(move);
      if (!frontier.visit()) continue;
      if (this.budget && this.visits++ % BOARDS_PER_CLOCK_READ === 0) {
        this.spent = !hasRoom(this.budget, frontier.bytes + board.columns.bytes);
      }
      const cost = board.cost();
      if (cost === 0 && board.stockCount === 0) {
        this.best = frontier.current;
        return "won";
      }
      const withMoves = cost + frontier.depth * WEIGHTS.move;
      const judged = this.knowsStock ? withMoves + this.dice.roll(JUDGING_NOISE) : withMoves;
      if (judged < this.bestCost && board.stockCount === this.stockCount) {
        this.bestCost = judged;
        this.best = frontier.current;
      }
      this.offerMoves(withMoves);
    }
    return "cut";
  }

  /** The actions that win, or else those that lead to the best board found. None if no board beats the first. */
  line(): SpiderAction[] {
    return this.frontier.movesTo(this.best).map(toAction);
  }

  /** How far a position looks from a win. */
  costOf(position: Position<Spider>): number {
    this.board.load(position);
    return this.board.cost() + position.stockCount * WEIGHTS.faceDown;
  }

  /** The least harmful move into an empty column, in a position that has one and a card to spare for it. */
  filler(position: Position<Spider>): SpiderAction {
    this.filling = true;
    this.restart(position);
    this.filling = false;
    return toAction(this.frontier.take());
  }

  /** A move's priority is an estimate of the next board's, made without building that board. */
  private offerMoves(priority: number): void {
    const { board, filling, takers } = this;
    const { columns, words, width, stockCount } = board;
    // Columns differ by what will be dealt on them, so they are alike only where that is nothing, or not known.
    const mayDeal = this.knowsStock && stockCount > 0;
    let cards = 0;
    let empty = 0;
    /** A bit for each rank that some column would take. */
    let welcome = 0;
    for (let col = 0; col < width; col++) {
      const column = words[col]!;
      cards += columns.height(column);
      if (column === EMPTY) empty |= 1 << col;
      else if (!filling) {
        const rank = (columns.top(column) >> 2) - 1;
        takers[rank] = (takers[rank]! & (0 - ((welcome >> rank) & 1))) | (1 << col);
        welcome |= 1 << rank;
      }
    }
    if (mayDeal && (empty === 0 || cards < width)) this.frontier.offer(DEAL, PRIORITIES);

    const firstEmpty = empty & (0 - empty);
    for (let from = 0; from < width; from++) {
      const source = words[from]!;
      const run = columns.run(source);
      const top = columns.top(source);
      /** A bit for each count of cards, less one, that has somewhere to go. */
      let counts = ((1 << run) - 1) & (empty === 0 ? welcome >> (top >> 2) : -1);
      for (; counts !== 0; counts &= counts - 1) {
        const count = lowest(counts) + 1;
        const card = top + (count - 1) * RANK_STEP;
        const isWhole = count === columns.height(source);
        const gain =
          count < run ? -WEIGHTS.split : columns.cost(source) - columns.cost(board.lifted(source, run));
        const useful = ((welcome >> (card >> 2)) & 1 ? takers[card >> 2]! : 0) | (isWhole ? 0 : firstEmpty);
        for (
          let targets = mayDeal && !filling ? useful | empty : useful;
          targets !== 0;
          targets &= targets - 1
        ) {
          const to = lowest(targets);
          const move = packMove(from, to, count);
          const target = words[to]!;
          const completes = columns.top(target) === card + RANK_STEP && columns.run(target) + count === KING;
          if ((useful >> to) & 1)
            this.offer(move, priority - gain + (completes ? -WEIGHTS.king : board.costOn(target, card)));
          else this.frontier.offer(move, PRIORITIES);
        }
      }
    }
  }

  private offer(move: number, priority: number): void {
    this.frontier.offer(move, PRIORITIES / 2 + priority - this.startCost + this.dice.roll(NOISE));
  }
}
