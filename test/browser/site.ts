import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, rename } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Browser, BrowserContext, BrowserContextOptions } from "playwright-core";
import { startServer } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { launchChromium } from "./chromium.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
const DESKTOP = { viewport: { width: 1280, height: 800 } };

export type SiteOptions = Parameters<typeof startServer>[0];

export interface VisitOptions extends BrowserContextOptions {
  /** Be this player, such as one from `site.server.connect()`. */
  token?: string;
  /** Where the site is, if not at the server's own URL. */
  base?: string;
}

/** Builds once for the whole run, and not into dist/web, which another build may be rewriting. */
export async function buildSite() {
  const built = join(process.env.TEST_RUN_FOLDER!, "site");
  if (existsSync(built)) return built;
  const folder = await mkdtemp(`${built}-`);
  // The first test files build side by side, each into its own folder, so Vite's lock on the project guards nothing.
  const vite = [
    join(ROOT, "node_modules/vite/bin/vite.js"),
    "build",
    "web",
    "--bypass-lock",
    "--outDir",
    folder,
  ];
  await promisify(execFile)(process.execPath, vite, {
    cwd: ROOT,
    env: { ...process.env, NODE_ENV: "production" },
  });
  // Fails if another file has finished first.
  return rename(folder, built).then(
    () => built,
    () => folder,
  );
}

/** A build of the site, a real server that serves it, and a browser. */
export class Site {
  server!: TestServer;
  #browser!: Browser;
  #contexts: BrowserContext[] = [];
  #faults: string[] = [];

  async start(options: SiteOptions = {}) {
    this.server = await startServer({ site: await buildSite(), ...options });
    this.#browser = await launchChromium();
  }

  /** A new visitor, with a storage of their own, at a path such as `#/play/ID` or `admin`. */
  async visit(path = "", { token, base = `${this.server.url}/`, ...device }: VisitOptions = {}) {
    const { origin, host, pathname } = new URL(base);
    const localStorage = token ? [{ name: `fairdeal.token:${pathname}`, value: token }] : [];
    const storageState = { cookies: [], origins: token ? [{ origin, localStorage }] : [] };
    const context = await this.#browser.newContext({ ...DESKTOP, ...device, storageState });
    this.#contexts.push(context);
    const requireOwn = (url: string) =>
      new URL(url).host === host || this.#faults.push(`Outside request: ${url}`);
    context.on("request", (request) => request.url().startsWith("blob:") || requireOwn(request.url()));
    context.on("page", (page) => page.on("websocket", (socket) => requireOwn(socket.url())));
    context.on("weberror", (fault) => this.#faults.push(`Uncaught: ${fault.error().stack}`));
    context.on(
      "console",
      (line) => /Content.Security.Policy/i.test(line.text()) && this.#faults.push(line.text()),
    );
    const page = await context.newPage();
    await page.goto(base + path);
    return page;
  }

  /** Sends every visitor away, and gives their pages' uncaught errors, policy violations and outside requests. */
  async endVisits() {
    await Promise.all(this.#contexts.splice(0).map((context) => context.close()));
    return this.#faults.splice(0);
  }

  async stop() {
    await this.#browser?.close();
    await this.server?.stop();
  }
}
