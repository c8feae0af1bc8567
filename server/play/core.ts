import type { Core } from "../platform/core.ts";
import type { Catalogue } from "./catalogue/catalogue.ts";

/** The platform's core, and the games that this server offers. */
export interface GameCore extends Core {
  readonly games: Catalogue;
}
