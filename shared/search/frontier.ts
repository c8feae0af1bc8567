import { doubled } from "./growth.ts";

/** Priorities run from 0, which is tried first, to just under this. */
export const PRIORITIES = 2048;
const FIRST_BOARDS = 256;
const FIRST_OFFERS = 1024;
/** The words of an offer. */
const [OFFERED_AT, OFFERED_MOVE, NEXT_OFFER, OFFER_WORDS] = [0, 1, 2, 3];
/** The words that come before a board's own. */
const [PARENT, MOVE, DEPTH, NEXT_IN_SLOT, HEADER_WORDS] = [0, 1, 2, 3, 4];
/** No board and no offer is stored at 0. */
const NONE = 0;
/** The 32-bit golden ratio, which spreads small numbers over all bits. */
const HASH_MULTIPLIER = 0x9e3779b1;
/** Read once, since a global is slow to reach from inside a sandbox such as the test runner. */
const { clz32, imul } = Math;

/**
 * The memory of a best-first search: the exact boards that it has visited, and the moves from them that
 * it has yet to try. Most moves are never tried, so a move's board is only made when its turn comes.
 */
export class Frontier {
  /** The board that the search works on. */
  readonly board: Int32Array;
  /** How many boards have been visited. */
  size = 0;
  /** The board that was visited last, or that the move taken last starts from. */
  current = NONE;
  private move = 0;
  private readonly stride: number;
  private boards: Int32Array;
  private slots = new Int32Array(FIRST_BOARDS);
  private offers = new Int32Array(FIRST_OFFERS * OFFER_WORDS);
  private offersEnd = OFFER_WORDS;
  /** The latest offer of each priority. */
  private readonly queues = new Int32Array(PRIORITIES);
  private first = PRIORITIES;
  private last = 0;

  constructor(board: Int32Array) {
    this.board = board;
    this.stride = HEADER_WORDS + board.length;
    this.boards = new Int32Array(FIRST_BOARDS * this.stride);
  }

  get bytes(): number {
    return this.boards.byteLength + this.slots.byteLength + this.offers.byteLength;
  }

  /** How many moves led to the current board. */
  get depth(): number {
    return this.boards[this.current + DEPTH]!;
  }

  clear(): void {
    if (this.size > 0) this.slots.fill(NONE);
    this.queues.fill(NONE, this.first, this.last + 1);
    this.first = PRIORITIES;
    this.size = this.last = 0;
    this.current = NONE;
    this.offersEnd = OFFER_WORDS;
  }

  /** Stores `board` as the result of the move taken last, unless it has been visited. */
  visit(): boolean {
    if (this.size + 1 === this.slots.length) this.grow();
    const { board, boards, slots } = this;
    const slot = this.slotOf(board, 0);
    for (let known = slots[slot]!; known !== NONE; known = boards[known + NEXT_IN_SLOT]!) {
      let word = 0;
      while (word < board.length && boards[known + HEADER_WORDS + word] === board[word]) word++;
      if (word === board.length) return false;
    }
    const added = ++this.size * this.stride;
    boards[added + PARENT] = this.current;
    boards[added + MOVE] = this.move;
    boards[added + DEPTH] = this.current === NONE ? 0 : this.depth + 1;
    boards[added + NEXT_IN_SLOT] = slots[slot]!;
    for (let word = 0; word < board.length; word++) boards[added + HEADER_WORDS + word] = board[word]!;
    this.current = slots[slot] = added;
    return true;
  }

  /** Queues a move, which is not 0, from the current board. Of equals, the last offered is taken first. */
  offer(move: number, priority: number): void {
    const queue = priority < 0 ? 0 : priority < PRIORITIES ? priority : PRIORITIES - 1;
    const added = this.offersEnd;
    if (added === this.offers.length) this.offers = doubled(this.offers);
    this.offersEnd += OFFER_WORDS;
    this.offers[added + OFFERED_AT] = this.current;
    this.offers[added + OFFERED_MOVE] = move;
    this.offers[added + NEXT_OFFER] = this.queues[queue]!;
    this.queues[queue] = added;
    if (queue < this.first) this.first = queue;
    if (queue > this.last) this.last = queue;
  }

  /** The most promising move, with `board` set to where it is played. Gives 0 when none is left. */
  take(): number {
    const { queues, offers } = this;
    while (this.first <= this.last && queues[this.first] === NONE) this.first++;
    if (this.first > this.last) return 0;
    const offer = queues[this.first]!;
    queues[this.first] = offers[offer + NEXT_OFFER]!;
    this.returnTo(offers[offer + OFFERED_AT]!);
    return (this.move = offers[offer + OFFERED_MOVE]!);
  }

  returnTo(visited: number): void {
    const { board, boards } = this;
    for (let word = 0; word < board.length; word++) board[word] = boards[visited + HEADER_WORDS + word]!;
    this.current = visited;
  }

  movesTo(visited: number): number[] {
    const { boards } = this;
    const moves: number[] = [];
    for (let at = visited; boards[at + PARENT] !== NONE; at = boards[at + PARENT]!)
      moves.push(boards[at + MOVE]!);
    return moves.reverse();
  }

  private slotOf(words: Int32Array, start: number): number {
    const end = start + this.board.length;
    let hash = 0;
    for (let word = start; word < end; word++)
      hash = imul(hash ^ (hash >>> 15) ^ words[word]!, HASH_MULTIPLIER);
    return hash >>> clz32(this.slots.length - 1);
  }

  private grow(): void {
    const boards = (this.boards = doubled(this.boards));
    const slots = (this.slots = new Int32Array(this.slots.length * 2));
    for (let at = this.stride; at <= this.size * this.stride; at += this.stride) {
      const slot = this.slotOf(boards, at + HEADER_WORDS);
      boards[at + NEXT_IN_SLOT] = slots[slot]!;
      slots[slot] = at;
    }
  }
}
