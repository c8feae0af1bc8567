/** Cuts work into pieces that are short enough for one statement, or for one turn of the event loop. */
export function* inBatches<Item>(items: readonly Item[], length: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += length) yield items.slice(start, start + length);
}
