import type { Probe } from "../../shared/conformance/index.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";

/** By game name. Each built-in game's test folder has a `probe.ts` that exports `probe`. */
export const PROBES: Record<string, Probe> = {};
for (const { name } of BUILT_IN_GAMES) PROBES[name] = (await import(`./${name}/probe.ts`)).probe;
