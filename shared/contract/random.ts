import { chacha20 } from "@noble/ciphers/chacha.js";
import { hexToBytes } from "@noble/hashes/utils.js";

export interface Random {
  /** A whole number from 0 up to, but not including, `bound`, without bias. */
  int(bound: number): number;
  shuffled<Item>(items: readonly Item[]): Item[];
}

const WORD_RANGE = 2 ** 32;
const BLOCK_BYTES = 64;
/** Enough for a deck's shuffle in one call to the cipher. */
const BLOCKS_PER_REFILL = 4;
const ZEROS = new Uint8Array(BLOCK_BYTES * BLOCKS_PER_REFILL);
const NONCE = new Uint8Array(12);
const { floor } = Math;

/** The ChaCha20 stream of a 256-bit seed, given in hex, read as little-endian 32-bit words. */
export function seededRandom(seed: string): Random {
  const key = hexToBytes(seed);
  const bytes = new Uint8Array(ZEROS.length);
  const words = new DataView(bytes.buffer);
  let offset = bytes.length;
  let block = 0;

  function word(): number {
    if (offset === bytes.length) {
      chacha20(key, NONCE, ZEROS, bytes, block);
      block += BLOCKS_PER_REFILL;
      offset = 0;
    }
    offset += 4;
    return words.getUint32(offset - 4, true);
  }

  function int(bound: number): number {
    for (;;) {
      const value = word();
      // Not `%`, which is several times slower on numbers this large.
      const multiple = floor(value / bound) * bound;
      // Words past the last whole multiple of the bound would favour small results.
      if (multiple + bound > WORD_RANGE) continue;
      return value - multiple;
    }
  }

  function shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const pick = int(last + 1);
      [result[last], result[pick]] = [result[pick]!, result[last]!];
    }
    return result;
  }

  return { int, shuffled };
}
