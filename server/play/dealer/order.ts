import type { Logger } from "pino";
import { configKey } from "../../../shared/grading/measure.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { Variant } from "../catalogue/catalogue.ts";
import { builtInMeasurement, measureConfig } from "./measuring.ts";
import type { Batch, Grading, Order } from "./tasks.ts";
import type { Urgency, Workers } from "./workers.ts";

/** Short where players may be waiting for the thread; long in the background, where each costs a commit. */
const FOREGROUND_SLICE_MS = 50;
const BACKGROUND_SLICE_MS = 500;

/** One slice of a thread's time spent on certifying deals. It may well bring fewer than are wanted. */
export type PlaceOrder = (urgency: Urgency, variant: Variant, wanted: Order["wanted"]) => Promise<Batch>;

async function findBands(workers: Workers, { game, name: preset, config, bands }: Variant): Promise<Grading> {
  if (bands !== null) return bands;
  let measurement = builtInMeasurement(game, config);
  if (measurement === undefined) {
    const isOwn =
      Object.hasOwn(game.presets, preset) &&
      configKey(game, game.presets[preset]!.config) === configKey(game, config);
    if (isOwn && (await workers.run("awaited", game, "certifiesItself", null)))
      return { by: "solver", preset };
    measurement = await measureConfig(workers, game, config, { urgency: "restock" });
  }
  if (measurement.bands === null) throw new ApiError("preset.practice_only", measurement.unrankable!.message);
  return measurement.bands;
}

export function orderingFrom(workers: Workers, log: Logger): PlaceOrder {
  const found = new WeakMap<Variant, Promise<Grading>>();
  function bandsOf(variant: Variant): Promise<Grading> {
    if (!found.has(variant)) {
      const finding = findBands(workers, variant);
      found.set(variant, finding);
      // A measurement would only come out the same again, but a thread that failed may do better.
      finding.catch((error: unknown) => error instanceof ApiError || found.delete(variant));
    }
    return found.get(variant)!;
  }

  return async (urgency, variant, wanted) => {
    const { game, preset, config } = variant;
    const bands = await bandsOf(variant);
    const sliceMs = urgency === "background" ? BACKGROUND_SLICE_MS : FOREGROUND_SLICE_MS;
    const batch = await workers.run(urgency, game, "fillOrder", { config, bands, wanted, sliceMs });
    const { disproved } = batch;
    if (disproved.length > 0) {
      const facts = { game: game.name, preset, count: disproved.length, seed: disproved[0] };
      log.error(facts, "a solver's line does not win, so its deal was thrown away");
    }
    return batch;
  };
}
