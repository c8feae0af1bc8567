import { gzipSync } from "node:zlib";
import { build, defaultClientConditions } from "vite";
import type { Rolldown } from "vite";
import { figure, markdownTable } from "./report.ts";

/** The names that a page imports, with commas between, by where it imports them from. */
type Imports = Readonly<Record<string, string>>;

export interface Bundle {
  /** A script that leaves what it imports in the global `used`. */
  readonly code: string;
  readonly gzippedBytes: number;
  readonly modules: readonly string[];
}

/**
 * What a page with these imports downloads, minified by Vite.
 * @public A test calls it from a process of its own.
 */
export async function bundleOf(imports: Imports): Promise<Bundle> {
  const lines = Object.entries(imports).map(
    ([from, names]) => `import { ${names} } from ${JSON.stringify(from)};`,
  );
  const entry = `${lines.join("")} globalThis.used = { ${Object.values(imports).join()} };`;
  const { output } = (await build({
    configFile: false,
    logLevel: "silent",
    resolve: { conditions: ["fairdeal-source", ...defaultClientConditions] },
    plugins: [
      {
        name: "entry",
        resolveId: (id) => (id === "entry" ? id : null),
        load: (id) => (id === "entry" ? entry : null),
      },
    ],
    build: { write: false, rolldownOptions: { input: "entry" } },
  })) as Rolldown.RolldownOutput;
  const [{ code, modules }] = output;
  const kept = Object.entries(modules).filter(([, module]) => module.renderedLength > 0);
  return { code, gzippedBytes: gzipSync(code).length, modules: kept.map(([id]) => id) };
}

export async function benchBundle(): Promise<string> {
  const thin = (rules: string, more = ""): Imports => ({
    "fairdeal-client/thin": `connect${more}`,
    "fairdeal-client/games": rules,
  });
  const bundles: Record<string, Imports> = {
    "`@colyseus/sdk`": { "@colyseus/sdk": "Client" },
    "`fairdeal-client`": { "fairdeal-client": "connect" },
    "`fairdeal-client/thin`, Ball Sort": thin("ballSortRules"),
    "`fairdeal-client/thin`, Pick-and-Match": thin("pickAndMatchRules"),
    "`fairdeal-client/thin`, Klondike": thin("klondikeRules"),
    "`fairdeal-client/thin`, Klondike and `Matches`": thin("klondikeRules", ", Matches"),
    "`fairdeal-client/replay`": { "fairdeal-client/replay": "verifyReplay" },
  };
  const rows: string[][] = [];
  for (const [title, imports] of Object.entries(bundles))
    rows.push([title, figure((await bundleOf(imports)).gzippedBytes / 1000)]);
  return markdownTable(["Bundle", "KB, minified and gzipped"], rows);
}
