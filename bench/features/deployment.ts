import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Operator } from "fairdeal-client/operator";
import { pino } from "pino";
import { openStore } from "../../server/platform/database/open.ts";
import type { Store } from "../../server/platform/database/store.ts";
import { emptyStorage } from "../../test/harness/storage.ts";
import type { Storage } from "../../test/harness/storage.ts";
import { CONTENDERS } from "../server/contender.ts";
import { MeasuredServer } from "../server/measured-server.ts";

/** Not the temporary folder, which may be in memory and make commits free. */
const DATA_ROOT = new URL("../../.runtime/", import.meta.url).pathname;
const SITE = new URL("../../dist/web", import.meta.url).pathname;
const POLL_MS = 25;
const PATIENCE_MS = 240_000;

export async function until(what: string, holds: () => Promise<boolean>, everyMs = POLL_MS): Promise<void> {
  for (const deadline = performance.now() + PATIENCE_MS; !(await holds()); await sleep(everyMs)) {
    if (performance.now() > deadline) throw new Error(`The benchmark gave up waiting for ${what}.`);
  }
}

/** A database that a benchmark can fill and read, and the server process that it starts on it. */
export class Deployment {
  readonly folder: string;
  readonly #storage: Storage;
  readonly operatorKey: string = randomBytes(24).toString("hex");
  #server: MeasuredServer | null = null;
  #store: Store | null = null;

  private constructor(folder: string, storage: Storage) {
    this.folder = folder;
    this.#storage = storage;
  }

  /** On SQLite, unless `postgres` names a server. Everything is removed when `work` ends. */
  static async with<Value>(
    postgres: string,
    work: (deployment: Deployment) => Promise<Value>,
  ): Promise<Value> {
    mkdirSync(DATA_ROOT, { recursive: true });
    const data = mkdtempSync(`${DATA_ROOT}bench-`);
    const storage = await emptyStorage(postgres);
    const deployment = new Deployment(data, storage);
    try {
      return await work(deployment);
    } finally {
      await deployment.stop();
      await deployment.#store?.close();
      await storage.remove();
      rmSync(data, { recursive: true });
    }
  }

  get server(): MeasuredServer {
    if (this.#server === null) throw new Error("The server is not running.");
    return this.#server;
  }

  get store(): Store {
    if (this.#store === null) throw new Error("The server has not made its database yet.");
    return this.#store;
  }

  get operator(): Operator {
    return new Operator(this.server.url, this.operatorKey);
  }

  get #env(): NodeJS.ProcessEnv {
    return {
      FAIRDEAL_DATA: this.folder,
      FAIRDEAL_OPERATOR_KEY: this.operatorKey,
      DATABASE_URL: this.#storage.databaseUrl,
    };
  }

  /** Runs `fairdeal` beside the server, and fails if it does. */
  async command(...args: string[]): Promise<void> {
    await promisify(execFile)(process.execPath, [CONTENDERS.fairdeal.server[0], ...args], {
      env: { ...this.#env, PORT: new URL(this.server.url).port },
      cwd: this.folder,
      maxBuffer: Infinity,
    });
  }

  async start(env: NodeJS.ProcessEnv = {}): Promise<void> {
    this.#server = await MeasuredServer.start(CONTENDERS.fairdeal.server, {
      ...this.#env,
      FAIRDEAL_SITE: SITE,
      ...env,
    });
    const { databaseUrl } = this.#storage;
    this.#store ??= await openStore({ data: this.folder, databaseUrl }, pino({ level: "silent" }));
  }

  async stop(): Promise<void> {
    const server = this.#server;
    this.#server = null;
    await server?.stop();
  }
}
