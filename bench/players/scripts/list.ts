import { climber } from "./climber.ts";
import { PLAIN_SCRIPTS } from "./plain.ts";
import type { AdaptiveScript, Script } from "./script.ts";

export const SCRIPTS: readonly Script[] = [...PLAIN_SCRIPTS];
export const ADAPTIVE_SCRIPTS: readonly AdaptiveScript[] = [climber];
