import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, jest, test } from "@jest/globals";
import { freePort } from "../harness/process.ts";
import { copyProject, emptyFolder, expectTheMainJob, serve, sh } from "./project.ts";

jest.setTimeout(600_000);
const root = emptyFolder();
const [checkout, studio, fromGit] = ["checkout", "studio", "from-git"].map((name) => join(root, name));

beforeAll(async () => {
  await copyProject(checkout);
  await sh(
    checkout,
    "git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test",
  );
  await sh(checkout, "npm pack --pack-destination .. && npm pack -w fairdeal-client --pack-destination ..");
  for (const project of [studio, fromGit]) {
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  }
  await sh(studio, "npm install ../fairdeal-*.tgz express zod fast-check @types/node@24");
  cpSync("examples", studio, { recursive: true });
});
afterAll(() => rmSync(root, { recursive: true }));

async function whileServing(
  cwd: string,
  command: string[],
  prefix: string,
  check: (url: string) => Promise<void>,
) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}${prefix}`;
  const stop = await serve(cwd, command, { PORT: port }, url);
  try {
    await check(url);
  } finally {
    expect(await stop()).toBe(0);
  }
}

test("a fresh checkout serves with `npm start` alone, and runs the command on files beside the caller", async () => {
  await whileServing(checkout, ["npm", "start", "--silent"], "", expectTheMainJob);
  expect(
    await sh(join(checkout, "examples/pgs"), "npm run --silent fairdeal -- check klondike.pgs.json"),
  ).toMatch(/passed/);
});

test("the packed packages run the main job outside the checkout", () =>
  whileServing(studio, ["node_modules/.bin/fairdeal", "serve"], "", async (url) => {
    await expectTheMainJob(url);
    expect(await sh(studio, `node quick-start.ts ${url}`)).toContain("Quick start");
  }));

test("the git URL gives the server and the SDK, by the README's commands", async () => {
  const commands = /## Installing[^`]*```sh\n([^`]*)npx/.exec(readFileSync("README.md", "utf8"))[1];
  await sh(fromGit, `set -e\n${commands.replace(/git\+\S+/, `git+file://${checkout}`)}`);
  await sh(fromGit, "cp node_modules/fairdeal/examples/quick-start.ts .");
  await whileServing(fromGit, ["node_modules/.bin/fairdeal", "serve"], "", async (url) => {
    await expectTheMainJob(url);
    expect(await sh(fromGit, `node quick-start.ts ${url}`)).toContain("Quick start");
  });
  expectLinksToHold(fromGit);
});

function expectLinksToHold(project: string) {
  for (const name of ["fairdeal", "fairdeal-client"]) {
    const folder = join(project, "node_modules", name);
    const links = readFileSync(join(folder, "README.md"), "utf8").match(/(?<=\]\()(?!http)[^)#]+/g);
    expect(links.filter((link) => !existsSync(join(folder, link)))).toEqual([]);
  }
}

test("the packed packages hold what their READMEs point to", () => expectLinksToHold(studio));

test("a checkout by Git for Windows has the line ends that a shell needs", async () => {
  await sh(root, "git -c core.autocrlf=true clone -q checkout windows");
  expect(readFileSync(join(root, "windows/scripts/launch.sh"), "utf8")).not.toContain("\r");
});

test("the packages whose private parts we use are pinned to one version", () => {
  const ranges = ["package.json", "client-sdk/package.json"]
    .flatMap((file) => Object.entries(JSON.parse(readFileSync(file, "utf8")).dependencies))
    .filter(([name, version]) => /^(@colyseus\/|ws$)/.test(name) && !/^[\d.]+$/.test(version));
  expect(ranges).toEqual([]);
});

test("a studio's own Express app hosts Fairdeal under a path, and keeps its own pages", () =>
  whileServing(studio, ["node", "embed.ts"], "/games", async (url) => {
    await expectTheMainJob(url);
    expect(await (await fetch(new URL("/", url))).text()).toBe("The studio's own page");
  }));

function typeErrorsIn(folder: string) {
  const tsc = join(process.cwd(), "node_modules/.bin/tsc");
  const flags =
    "--noEmit --strict --skipLibCheck --module nodenext --allowImportingTsExtensions --types node";
  return sh(studio, `${tsc} ${flags} ${folder}/*.ts || true`);
}

test("a studio's own game type-checks, conforms, and gets boards, replays, dailies and rated duels", async () => {
  expect(await typeErrorsIn("pairs")).toBe("");
  expect(await sh(studio, "node --test-reporter=tap pairs/check.ts")).toMatch(/# pass [1-9]\d*\n# fail 0/);
  expect(await sh(studio, "node pairs/play.ts")).toBe(
    "ranked: won\nboard: 1\nverified: true\ndaily: won\nrated: 1\n",
  );
});

test("a studio's game with no solver type-checks, conforms, and is played ranked", async () => {
  expect(await typeErrorsIn("golf")).toBe("");
  expect(await sh(studio, "node --test-reporter=tap golf/check.ts")).toMatch(/# pass [1-9]\d*\n# fail 0/);
  expect(await sh(studio, "node golf/play.ts")).toBe("proven: true\nverified: true\n");
});
