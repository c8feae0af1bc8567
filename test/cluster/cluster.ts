import { fileURLToPath } from "node:url";
import { connect } from "fairdeal-client";
import type { Client, ConnectOptions } from "fairdeal-client";
import { pino } from "pino";
import { openStore } from "../../server/platform/database/open.ts";
import type { Db } from "../../server/platform/database/store.ts";
import { freePort, spawnServer } from "../harness/process.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { emptyStorage } from "../harness/storage.ts";
import type { Storage } from "../harness/storage.ts";
import { startNginx, startPostgres, startRedis } from "./daemons.ts";
import type { Daemon } from "./daemons.ts";

type Environment = Record<string, string>;

/** Starting nodes is most of these tests' work. */
const NODE_COMPILE_CACHE = fileURLToPath(new URL("../../node_modules/.cache/nodes", import.meta.url));

/** Real processes on one store, each of which can be stopped and started again on its port. */
export class Deployment {
  url: string;
  storage: Storage;
  db: Db;
  readonly nodes: Awaited<ReturnType<typeof spawnServer>>[] = [];
  readonly ports: number[] = [];
  protected readonly cleanUps: (() => unknown)[] = [];
  readonly #environment: Environment;
  readonly #logs: (() => string)[] = [];

  constructor(environment: Environment = {}) {
    this.#environment = environment;
  }

  /** One node, addressed directly. */
  async startAlone(storage: Storage) {
    this.ports.push(await freePort());
    await this.startNodes(storage);
    this.url = this.nodes[0].url;
  }

  /** All at once, on an empty store. */
  protected async startNodes(storage: Storage) {
    this.storage = storage;
    this.cleanUps.push(() => Promise.all(this.nodes.map((node) => node.kill())));
    const starts = await Promise.allSettled(this.ports.map((_, index) => this.startNode(index)));
    for (const start of starts) if (start.status === "rejected") throw start.reason;
    const store = await openStore(storage, pino({ level: "silent" }));
    this.cleanUps.push(() => store.close());
    this.db = store.db;
  }

  async startNode(index: number, changes: Environment = {}) {
    const environment = {
      NODE_COMPILE_CACHE,
      FAIRDEAL_OPERATOR_KEY: OPERATOR_KEY,
      ...this.#environment,
      ...changes,
    };
    const node = await spawnServer(this.storage, this.ports[index], environment);
    this.#logs.push(node.log);
    this.nodes[index] = node;
  }

  /** What every process has logged, the dead included. */
  log() {
    return this.#logs.map((read) => read()).join("");
  }

  async connect(url = this.url, options: ConnectOptions = {}): Promise<Client> {
    const client = await connect(url, options);
    this.cleanUps.push(() => client.close());
    return client;
  }

  async stop() {
    for (const cleanUp of this.cleanUps.splice(0).toReversed()) await cleanUp();
  }
}

/** Three nodes on their own Postgres and Redis, behind their own nginx. */
export class Cluster extends Deployment {
  postgres: Daemon;
  redis: Daemon;

  async start() {
    const own = (daemon: Daemon) => (this.cleanUps.push(() => daemon.remove()), daemon);
    this.postgres = own(await startPostgres());
    this.redis = own(await startRedis());
    this.ports.push(await freePort(), await freePort(), await freePort());
    this.url = own(await startNginx(this.ports)).url;
    const storage = await emptyStorage(this.postgres.url, this.redis.url);
    // Its database goes with Postgres, which a failed test may have left down.
    this.cleanUps.push(() => storage.remove().catch(() => {}));
    await this.startNodes(storage);
  }

  override startNode(index: number, changes: Environment = {}) {
    const FAIRDEAL_PUBLIC_ADDRESS = `${new URL(this.url).host}/node${index + 1}`;
    return super.startNode(index, { FAIRDEAL_PUBLIC_ADDRESS, FAIRDEAL_TRUST_PROXY: "1", ...changes });
  }
}
