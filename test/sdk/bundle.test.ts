import { execFileSync } from "node:child_process";
import { expect, test } from "@jest/globals";

/** In a process of its own, because Vite's native bundler does not run inside Jest's sandbox. */
function bundlesOf(...imports: Record<string, string>[]) {
  const script = `import { bundleOf } from "./bench/bundle.ts";
    console.log(JSON.stringify(await Promise.all(${JSON.stringify(imports)}.map(bundleOf))));`;
  return JSON.parse(
    execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" }),
  );
}

test("the whole SDK is within 20 KB of Colyseus's own, with no solver, schema library or server code", () => {
  const [sdk, colyseus] = bundlesOf({ "fairdeal-client": "connect" }, { "@colyseus/sdk": "Client" });
  expect(sdk.gzippedBytes - colyseus.gzippedBytes).toBeLessThan(20_000);
  expect(sdk.modules).toContainEqual(expect.stringMatching(/klondike\/rules/));
  expect(sdk.modules.filter((id) => /\/solver|\/zod\/|\/server\//.test(id))).toEqual([]);
});

test("a thin client of any one game is at most 12 KB, with no other game's rules and no Colyseus", () => {
  const games = Object.entries({
    "ball-sort": "ballSortRules",
    "pick-and-match": "pickAndMatchRules",
    klondike: "klondikeRules",
    freecell: "freeCellRules",
    spider: "spiderRules",
  });
  const bundles = bundlesOf(
    ...games.map(([, rules]) => ({ "fairdeal-client/thin": "connect", "fairdeal-client/games": rules })),
  );
  for (const [index, [game]] of games.entries()) {
    const { gzippedBytes, modules } = bundles[index];
    const bundled = modules.flatMap(
      (id) => /shared\/games\/([\w-]+)\/|colyseus|msgpack|zod/.exec(id)?.[0] ?? [],
    );
    expect([...new Set(bundled)]).toEqual([`shared/games/${game}/`]);
    expect({ game, bytesOver: Math.max(0, gzippedBytes - 12_000) }).toEqual({ game, bytesOver: 0 });
  }
});
