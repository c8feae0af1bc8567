/** Enough for most six-colour deals, and small enough to allocate for each search. */
const FIRST_CAPACITY = 512;
/** Keeps the hash table at most half full. */
const SLOTS_PER_POSITION = 2;
/** The 32-bit golden ratio, which spreads small ids over all bits. */
const HASH_MULTIPLIER = 0x9e3779b1;
/** Read once, since a global is slow to reach from inside a sandbox such as the test runner. */
const { clz32, imul } = Math;

/** An exact set of positions, each a fixed number of tube ids, numbered in order of arrival. */
export class PositionSet {
  size = 0;
  /** Position n takes up `width` entries from n × `width`. */
  tubes: Uint16Array;
  readonly #width: number;
  /** A position's number plus one, or 0 where free. */
  #slots = new Int32Array(FIRST_CAPACITY * SLOTS_PER_POSITION);

  constructor(width: number) {
    this.#width = width;
    this.tubes = new Uint16Array(FIRST_CAPACITY * width);
  }

  get bytes(): number {
    return this.tubes.byteLength + this.#slots.byteLength;
  }

  /** Whether the position was new. */
  add(position: Uint16Array): boolean {
    const width = this.#width;
    if (this.size * width === this.tubes.length) this.#grow();
    const slot = this.#slotOf(position, 0);
    if (this.#slots[slot] !== 0) return false;
    const { tubes } = this;
    for (let index = 0, at = this.size * width; index < width; index++) tubes[at + index] = position[index]!;
    this.#slots[slot] = ++this.size;
    return true;
  }

  /** The slot that holds the position, or else the free one where it belongs. */
  #slotOf(source: Uint16Array, offset: number): number {
    const width = this.#width;
    const slots = this.#slots;
    const { tubes } = this;
    const mask = slots.length - 1;
    let hash = 0;
    for (let index = 0; index < width; index++) hash = imul(hash ^ source[offset + index]!, HASH_MULTIPLIER);
    for (let slot = hash >>> clz32(mask); ; slot = (slot + 1) & mask) {
      const entry = slots[slot]!;
      if (entry === 0) return slot;
      const at = (entry - 1) * width;
      let index = 0;
      while (index < width && tubes[at + index] === source[offset + index]) index++;
      if (index === width) return slot;
    }
  }

  #grow(): void {
    const tubes = new Uint16Array(this.tubes.length * 2);
    tubes.set(this.tubes);
    this.tubes = tubes;
    this.#slots = new Int32Array(this.#slots.length * 2);
    for (let number = 0; number < this.size; number++) {
      this.#slots[this.#slotOf(tubes, number * this.#width)] = number + 1;
    }
  }
}
