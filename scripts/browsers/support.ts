import { createRequire } from "node:module";
import type { CompatData, Identifier, SupportStatement } from "@mdn/browser-compat-data/types";
import { OLDEST_BROWSERS } from "../../web/oldest-browsers.ts";

/** MDN's record of which browser has had which feature since when. */
export const MDN = createRequire(import.meta.url)("@mdn/browser-compat-data") as CompatData;

/** Whether one of the oldest browsers lacks the feature. What MDN does not list is not a browser's feature. */
export function isTooNew(feature: Identifier | undefined): boolean {
  const support = feature?.__compat?.support;
  if (support === undefined) return false;
  const { safari, chrome, firefox } = OLDEST_BROWSERS;
  return !(has(support.safari, safari) && has(support.chrome, chrome) && has(support.firefox, firefox));
}

function has(history: SupportStatement | undefined, version: number): boolean {
  return [history ?? []]
    .flat()
    .some(({ version_added, version_removed, flags, prefix, alternative_name }) => {
      if (flags || prefix || alternative_name) return false;
      return numberOf(version_added) <= version && version < numberOf(version_removed);
    });
}

/** MDN writes "15.4", "≤37", "preview" or false. */
function numberOf(version: string | false | undefined): number {
  return Number.parseFloat(String(version).replace("≤", "")) || Infinity;
}

/** A feature's own features, by name. */
export function partsOf(feature: Identifier): [string, Identifier][] {
  return Object.entries(feature).filter(([name]) => name !== "__compat") as [string, Identifier][];
}

export interface Api {
  /** A global, such as `AbortSignal`, and then the way to its member. */
  readonly path: readonly string[];
  readonly tooNew: boolean;
}

function apisUnder(owner: Identifier, ownerPath: readonly string[]): Api[] {
  return partsOf(owner).flatMap(([name, feature]) => {
    const path = [...ownerPath, name.replace(/_static$/, "")];
    const tooNew = isTooNew(feature);
    // The parts of a class are its members, and those of a method or a constructor are its options.
    const isClass = /^[A-Z]/.test(name) && name !== ownerPath.at(-1);
    return [{ path, tooNew }, ...(isClass && !tooNew ? apisUnder(feature, path) : [])];
  });
}

/** The globals of JavaScript and of the web platform, and the members of those that are old enough. */
export const APIS: readonly Api[] = [...apisUnder(MDN.javascript.builtins!, []), ...apisUnder(MDN.api, [])];
