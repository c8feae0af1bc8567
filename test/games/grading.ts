import { builtInMeasurement } from "../../server/play/dealer/measuring.ts";
import { certify } from "../../shared/grading/certify.ts";

/** Certifies a deal by the bands that were measured for a built-in preset. */
export function certifyAs(solver, position, preset, random, rankedOnly = false) {
  const { bands } = builtInMeasurement(solver.game, solver.game.presets[preset].config);
  return certify(solver, position, bands, random, rankedOnly);
}
