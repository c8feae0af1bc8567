/** Cuts work into pieces that are short enough for one statement, or for one turn of the event loop. */
export function* inBatches<Item>(items: readonly Item[], length: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += length) yield items.slice(start, start + length);
}

/** Cuts items, in order, into portions that end once their shares add up to a whole. */
export function* inPortions<Item>(items: Iterable<Item>, shareOf: (item: Item) => number): Generator<Item[]> {
  let portion: Item[] = [];
  let taken = 0;
  for (const item of items) {
    portion.push(item);
    taken += shareOf(item);
    if (taken < 1) continue;
    yield portion;
    [portion, taken] = [[], 0];
  }
  if (portion.length > 0) yield portion;
}
