import type { Game } from "../../../shared/contract/game.ts";
import { BUILT_IN_GAMES } from "../../../shared/games/registry.ts";
import { configKey } from "../../../shared/grading/measure.ts";
import type { Measurement, Survey } from "../../../shared/grading/measure.ts";
import { MEASURED_PRESETS } from "./measured-presets.ts";
import type { Urgency, Workers } from "./workers.ts";

/** Short enough that a deal or a hint that a player waits for soon gets the thread. */
const SLICE_MS = 100;

/** The built-in presets were measured beforehand, so that a new server deals at once. */
export function builtInMeasurement(game: Game, config: unknown): Measurement | undefined {
  return BUILT_IN_GAMES.includes(game) ? MEASURED_PRESETS[configKey(game, config)]?.measurement : undefined;
}

/** Measures a config on a dealer's thread, a slice at a time. Its progress runs from 0 to 1. */
export async function measureConfig(
  workers: Workers,
  game: Game,
  config: unknown,
  { urgency, onProgress }: { urgency: Urgency; onProgress?: (progress: number) => void },
): Promise<Measurement> {
  const known = builtInMeasurement(game, config);
  if (known !== undefined) return known;
  for (let survey: Survey | undefined; ;) {
    const step = await workers.run(urgency, game, "measure", { config, survey, sliceMs: SLICE_MS });
    if ("measurement" in step) return step.measurement;
    survey = step.survey;
    onProgress?.(step.progress);
  }
}
