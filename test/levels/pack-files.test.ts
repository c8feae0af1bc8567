import { expect, test } from "@jest/globals";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { readCatalogueFile } from "../../shared/levels/catalogue-file.ts";
import { faultAt } from "../../shared/levels/catalogue-keys.ts";
import { runPgs } from "../../shared/levels/pgs/run.ts";

const levels = ["blue", "green"].map((other) => ({
  capacity: 2,
  tubes: [["red", other], [other, "red"], []],
}));
const CATALOGUE = '{"Games": {\n"Ball Sort": {"Packs": {\n"world": {\n"levels": "all.json"}}}}}';

async function read(all: unknown) {
  const texts = { "catalogue.json": CATALOGUE, "all.json": JSON.stringify(all) };
  const files = {
    read: async (path) => Buffer.from(texts[path]),
    list: async () => [],
    folderOf: () => "",
    resolve: (_folder, path) => path,
  };
  return (await readCatalogueFile(files, "catalogue.json", BUILT_IN_GAMES)).value;
}

test.each([[levels], [{ Levels: levels }]])("a pack's levels may all be in one file (%#)", async (all) => {
  const { document, faults, fileOf } = await read(all);
  expect(faults).toEqual([]);
  expect(document.games["Ball Sort"].packs.world.levels).toEqual(levels);
  expect(fileOf(["games", "ball-sort", "packs", "world", "levels", 1])).toBe("all.json[1]");
});

test("a key beside a file's list of levels is named", async () => {
  expect((await read({ capacity: 2, levels })).faults).toEqual([
    expect.stringContaining('remove "capacity"'),
  ]);
});

test("a fault has its line, however the keys on the way to it are spelled", async () => {
  const fault = faultAt(["games", "ball-sort", "packs", "world", "levels"], "is wrong");
  expect((await read(levels)).describe(fault)).toMatch(/^catalogue\.json:4: /);
});

test("a PGS file's cases under a second spelling are not passed over", () => {
  const file = { gameplayType: "ball_sort", test_cases: [{ id: 1 }], testCases: [{ id: 2 }] };
  expect(runPgs(file, BUILT_IN_GAMES).message).toContain("given twice");
});
