import { gzipSync } from "node:zlib";
import { build, defaultClientConditions } from "vite";
import type { Rolldown } from "vite";
import { figure, markdownTable } from "./report.ts";

export interface Bundle {
  readonly gzippedBytes: number;
  readonly modules: readonly string[];
}

/**
 * What a page that imports `names` from a package downloads, minified by Vite.
 * @public A test calls it from a process of its own.
 */
export async function bundleOf(names: string, from: string): Promise<Bundle> {
  const { output } = (await build({
    configFile: false,
    logLevel: "silent",
    resolve: { conditions: ["fairdeal-source", ...defaultClientConditions] },
    plugins: [
      {
        name: "entry",
        resolveId: (id) => (id === "entry" ? id : null),
        load: (id) =>
          id === "entry" ? `import { ${names} } from "${from}"; globalThis.used = [${names}];` : null,
      },
    ],
    build: { write: false, rolldownOptions: { input: "entry" } },
  })) as Rolldown.RolldownOutput;
  const [{ code, modules }] = output;
  const kept = Object.entries(modules).filter(([, module]) => module.renderedLength > 0);
  return { gzippedBytes: gzipSync(code).length, modules: kept.map(([id]) => id) };
}

export async function benchBundle(): Promise<string> {
  const rows: string[][] = [];
  for (const [names, from] of [
    ["Client", "@colyseus/sdk"],
    ["connect", "fairdeal-client"],
    ["verifyReplay", "fairdeal-client/replay"],
  ] as const) {
    rows.push([`\`${from}\``, figure((await bundleOf(names, from)).gzippedBytes / 1000)]);
  }
  return markdownTable(["Bundle", "KB, minified and gzipped"], rows);
}
