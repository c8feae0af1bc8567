import { spawnSync } from "node:child_process";
import { expect, test } from "@jest/globals";

test("a wrong action, view field, game or mode does not compile", () => {
  const { status, stdout } = spawnSync("node_modules/.bin/tsc", ["-p", "test/sdk/types"], {
    encoding: "utf8",
  });
  expect([stdout, status]).toEqual(["", 0]);
});
