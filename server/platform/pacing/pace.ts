// How long work shares the event loop with play. It is all measured in time, so nothing here needs tuning to a job.
import { PatientShare, Share, SLICE_MS } from "./fair-share.ts";

/** The share of all long work, however much of it there is. */
export const longWork = new Share();
/** The share of work that players are waiting for, such as pairing and recovery, so that no export can delay it. */
export const urgentWork = new Share();
/** The share of routine work that grows with play, and that nobody is waiting for. */
export const upkeep: Share = new PatientShare();

/** How much longer than a batch of one item a batch may take. */
const BATCH_MS = 3;
/** The same for one that waits for Postgres. It holds locks rather than the event loop, and its time varies with the load. */
const WAITING_BATCH_MS = 25;
/** As many plain rows as one statement reads or writes in a millisecond or two. No batch is longer. */
export const BATCH_ROWS = 256;

/** Goes between the steps of long work. Once its share of this turn of the event loop is spent, it waits for the next. */
export function pace(share: Share = longWork): Promise<void> {
  return share.turn();
}

/** From this length on, writing, parsing or hashing a list takes a millisecond or more. */
const LONG_LIST = 1000;

/** Goes between steps that each pass over a whole list, such as a log. A short one waits for nobody. */
export async function paceIfLong(list: readonly unknown[]): Promise<void> {
  if (list.length >= LONG_LIST) await pace();
}

/** Items one by one, paced only every few milliseconds, so that a short job waits for one turn and no more. */
export async function* paced<Item>(items: Iterable<Item>, share: Share = longWork): AsyncGenerator<Item> {
  let pacedAt = -Infinity;
  for (const item of items) {
    if (performance.now() - pacedAt >= SLICE_MS) {
      await pace(share);
      pacedAt = performance.now();
    }
    yield item;
  }
}

/**
 * How many items each step of a loop should take on, without end. The size doubles while steps are quick and
 * halves when one is slow. What a step of one item takes is left out, since no size would spare a commit or a
 * round trip.
 */
export async function* batchSizes(share: Share = longWork): AsyncGenerator<number, never> {
  let overheadMs = 0;
  for (let size = 1; ;) {
    await pace(share);
    const started = performance.now();
    let waited = false;
    setImmediate(() => (waited = true));
    yield size;
    const tookMs = performance.now() - started;
    overheadMs = size === 1 ? tookMs : Math.min(overheadMs, tookMs);
    // Where the overhead is high, as on a slow disk, it is worth as much work again.
    const budgetMs = Math.max(waited ? WAITING_BATCH_MS : BATCH_MS, overheadMs);
    if (tookMs - overheadMs > budgetMs) size /= 2;
    else if (tookMs - overheadMs <= budgetMs / 2) size = Math.min(2 * size, BATCH_ROWS);
  }
}

/** Items in order, in paced batches that each take the caller a few milliseconds. */
export async function* inTimedBatches<Item>(
  items: readonly Item[],
  share: Share = longWork,
): AsyncGenerator<Item[]> {
  if (items.length === 0) return;
  let start = 0;
  for await (const size of batchSizes(share)) {
    yield items.slice(start, (start += size));
    if (start >= items.length) return;
  }
}

/**
 * Items in order, in batches that end once their weights add up to `most`. It is for work that must stay in one
 * transaction, or whose items differ so much that one batch's time says nothing of the next.
 */
export function* inBatches<Item>(
  items: Iterable<Item>,
  most: number = BATCH_ROWS,
  weightOf: (item: Item) => number = () => 1,
): Generator<Item[]> {
  let batch: Item[] = [];
  let weight = 0;
  for (const item of items) {
    batch.push(item);
    weight += weightOf(item);
    if (weight < most) continue;
    yield batch;
    [batch, weight] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
