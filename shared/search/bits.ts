// A word as a set of up to 32 things. `0 - n` stands for `-n`, which may be -0 and so takes floating point.

// Looked up once: in a VM context, such as a test runner's, each read of a global is slow.
const { clz32, imul } = Math;

export function lowest(bits: number): number {
  return 31 - clz32(bits & (0 - bits));
}

export function highest(bits: number): number {
  return 31 - clz32(bits);
}

export function countBits(bits: number): number {
  const pairs = bits - ((bits >> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return imul((nibbles + (nibbles >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}
