import { execFileSync } from "node:child_process";
import { expect, test } from "@jest/globals";

test("the SDK is within 20 KB of Colyseus's own, with no solver, schema library or server code", () => {
  // In a process of its own, because Vite's native bundler does not run inside Jest's sandbox.
  const script = `import { bundleOf } from "./bench/bundle.ts";
    console.log(JSON.stringify([await bundleOf("connect", "fairdeal-client"), await bundleOf("Client", "@colyseus/sdk")]));`;
  const [sdk, colyseus] = JSON.parse(
    execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" }),
  );
  expect(sdk.gzippedBytes - colyseus.gzippedBytes).toBeLessThan(20_000);
  expect(sdk.modules).toContainEqual(expect.stringMatching(/klondike\/rules/));
  expect(sdk.modules.filter((id) => /\/solver|\/zod\/|\/server\//.test(id))).toEqual([]);
});
