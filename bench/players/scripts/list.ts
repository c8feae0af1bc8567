import { climber } from "./climber.ts";
import { DISGUISED_SCRIPTS } from "./disguised.ts";
import { PATIENT_SCRIPTS } from "./patient.ts";
import { PLAIN_SCRIPTS } from "./plain.ts";
import { prober } from "./prober.ts";
import type { AdaptiveScript, Script } from "./script.ts";

export const SCRIPTS: readonly Script[] = [...PLAIN_SCRIPTS, ...DISGUISED_SCRIPTS, ...PATIENT_SCRIPTS];
export const ADAPTIVE_SCRIPTS: readonly AdaptiveScript[] = [climber, prober];
