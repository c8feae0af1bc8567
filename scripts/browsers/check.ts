// Fails if the site or the SDK, with their dependencies, uses what one of the oldest browsers lacks.
import { join } from "node:path";
import { build, defaultClientConditions } from "vite";
import type { InlineConfig, Rolldown } from "vite";
import { tooNewInCss } from "./css.ts";
import { tooNewInJavaScript } from "./javascript.ts";

/** What may be used although it is too new, by whom. `site` and `SDK` are our own code. */
const ALLOWED: Readonly<Record<string, readonly string[]>> = {
  // From web/src/polyfills.ts.
  site: [
    ".toReversed()",
    ".toSorted()",
    ".toSpliced()",
    ".with()",
    ".groupBy()",
    "Map.groupBy",
    "Object.groupBy",
  ],
  // Polish, or what MDN records for other kinds of layout than ours. `user-select` has its prefixed twin.
  CSS: [
    "scrollbar-width",
    "scrollbar-width: thin",
    "text-wrap",
    "text-wrap: balance",
    "font-family: ui-monospace",
    "(forced-colors)",
    "forced-color-adjust",
    "forced-color-adjust: none",
    "align-content: start",
    "place-items: end",
    "user-select",
  ],
  // The rest look for a feature before they use it, use it on a path that we never take, or have a method of that name.
  "@colyseus/sdk": ["WebTransport", ".createWritable()", ".getWriter()", ".number()"],
  "@colyseus/schema": [".isVisible()"],
  "@noble/hashes": ["Uint8Array.fromHex", ".fromHex()", ".toHex()"],
  jose: [
    ".toBase64()",
    ".fromBase64()",
    "Uint8Array.fromBase64",
    "Error.captureStackTrace",
    ".captureStackTrace()",
  ],
  preact: [".moveBefore()"],
  zod: ["Error.captureStackTrace", ".captureStackTrace()"],
};

const root = join(import.meta.dirname, "../..");
const site: InlineConfig = { root: join(root, "web"), build: { write: false } };
/** With its syntax as it is published, since a page may load it without a compiler. */
const sdk: InlineConfig = {
  configFile: false,
  resolve: { conditions: ["fairdeal-source", ...defaultClientConditions] },
  build: {
    write: false,
    target: "esnext",
    rolldownOptions: {
      input: [
        "client-sdk/src/index.ts",
        "client-sdk/src/thin.ts",
        "client-sdk/src/replay.ts",
        "client-sdk/src/operator.ts",
        "shared/index.ts",
      ].map((file) => join(root, file)),
      preserveEntrySignatures: "strict",
    },
  },
};

function ownerOf(id: string): string {
  return /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id)?.[1] ?? (id.includes("/web/src/") ? "site" : "SDK");
}

function report(owner: string, features: readonly string[]): void {
  for (const feature of features.filter((name) => !ALLOWED[owner]?.includes(name))) {
    console.error(`${owner} uses ${feature}, which a browser of web/oldest-browsers.ts lacks.`);
    process.exitCode = 1;
  }
}

const builds = await Promise.all([site, sdk].map((config) => build({ ...config, logLevel: "error" })));
const files = (builds as Rolldown.RolldownOutput[]).flatMap(({ output }) => output);

const modules = files.flatMap((file) => (file.type === "chunk" ? Object.entries(file.modules) : []));
for (const [owner, owned] of Map.groupBy(modules, ([id]) => ownerOf(id))) {
  if (owner !== "core-js") report(owner, tooNewInJavaScript(owned.map(([, { code }]) => code ?? "")));
}

const styles = files.flatMap((file) =>
  file.type === "asset" && file.fileName.endsWith(".css") ? [file.source] : [],
);
report("CSS", tooNewInCss(styles.join("")));
