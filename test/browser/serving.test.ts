import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "@jest/globals";
import express from "express";
import { siteRouter } from "../../server/platform/http/site.ts";
import { parseSettings } from "../../server/platform/settings.ts";

let site: string;
beforeEach(async () => {
  site = await mkdtemp(join(tmpdir(), "fairdeal-serving-"));
});
afterEach(() => rm(site, { recursive: true }));

/** Asks a site that is mounted under `/games`. */
async function get(path: string, settings = {}) {
  const router = siteRouter({ settings: parseSettings(settings) }, site);
  const host = express().use("/games", router).listen(0, "127.0.0.1");
  await once(host, "listening");
  const response = await fetch(`http://127.0.0.1:${host.address().port}/games${path}`);
  const text = await response.text();
  host.close().closeAllConnections();
  return { status: response.status, path: new URL(response.url).pathname, headers: response.headers, text };
}

test("the console is at /admin, where its relative URLs work, however it is typed", async () => {
  await writeFile(join(site, "admin.html"), "console");
  for (const path of ["/admin", "/admin/"]) {
    expect(await get(path)).toMatchObject({ status: 200, path: "/games/admin", text: "console" });
  }
});

test("a studio's own site has the built-in console beside it, and `site: false` has neither", async () => {
  const own = join(site, "own");
  for (const folder of ["assets", "own/assets"]) await mkdir(join(site, folder), { recursive: true });
  for (const file of ["index.html", "admin.html", "assets/admin.js", "own/assets/game.js"])
    await writeFile(join(site, file), file);
  const textAt = async (path) => (await get(path, { site: own })).text;
  expect(await textAt("/")).toContain("FAIRDEAL_SITE names has no index.html");
  expect(await textAt("/admin")).toBe("admin.html");
  expect(await textAt("/assets/admin.js")).toBe("assets/admin.js");
  expect(await textAt("/assets/game.js")).toBe("own/assets/game.js");
  for (const path of ["/", "/admin"]) expect((await get(path, { site: false })).status).toBe(404);
});

test("a site that has not been built says so", async () => {
  expect(await get("/")).toMatchObject({ status: 404, text: expect.stringContaining("not been built") });
});

test("a page may open sockets to other hosts only where its seat may be on another node", async () => {
  await writeFile(join(site, "index.html"), "site");
  const policy = async (settings) => (await get("/", settings)).headers.get("content-security-policy");
  expect(await policy({})).toContain("connect-src 'self';");
  expect(await policy({ publicAddress: "node-2.example" })).toContain("connect-src 'self' ws: wss:;");
});
