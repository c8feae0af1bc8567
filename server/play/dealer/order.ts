import type { Logger } from "pino";
import type { Variant } from "../catalogue/catalogue.ts";
import type { Batch, Order } from "./tasks.ts";
import type { Urgency, Workers } from "./workers.ts";

/** Short where players may be waiting for the thread; long in the background, where each costs a commit. */
const FOREGROUND_SLICE_MS = 50;
const BACKGROUND_SLICE_MS = 500;

/** One slice of a thread's time spent on certifying deals. It may well bring fewer than are wanted. */
export type PlaceOrder = (urgency: Urgency, variant: Variant, wanted: Order["wanted"]) => Promise<Batch>;

export function orderingFrom(workers: Workers, log: Logger): PlaceOrder {
  return async (urgency, { game, preset, config }, wanted) => {
    const sliceMs = urgency === "background" ? BACKGROUND_SLICE_MS : FOREGROUND_SLICE_MS;
    const batch = await workers.run(urgency, game, "fillOrder", { preset, config, wanted, sliceMs });
    const { disproved } = batch;
    if (disproved.length > 0) {
      const facts = { game: game.name, preset, count: disproved.length, seed: disproved[0] };
      log.error(facts, "a solver's line does not win, so its deal was thrown away");
    }
    return batch;
  };
}
