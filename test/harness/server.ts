import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "fairdeal-client";
import type { Client, ConnectOptions } from "fairdeal-client";
import { createServer } from "../../server/index.ts";
import type { FairdealServer, ServerOptions } from "../../server/index.ts";
import { TestClock } from "./clock.ts";
import { http } from "./http.ts";
import type { HttpOptions } from "./http.ts";
import { emptyStorage } from "./storage.ts";
import type { Storage } from "./storage.ts";

export const OPERATOR_KEY = "the-operator-key-of-the-tests";

/** A real server in this process, on a free port and an empty store. A test file has one at a time. */
export class TestServer {
  url = "";
  server!: FairdealServer;
  readonly clock: TestClock;
  readonly storage: Storage;
  readonly #options: ServerOptions;
  readonly #clients: Client[] = [];

  constructor(storage: Storage, options: ServerOptions & { clock?: TestClock }) {
    this.storage = storage;
    this.clock = options.clock ?? new TestClock();
    this.#options = options;
  }

  get services() {
    return this.server.services;
  }

  get db() {
    return this.services.core.store.db;
  }

  async start(changes: ServerOptions = {}) {
    this.server = await createServer({
      port: this.url ? Number(new URL(this.url).port) : 0,
      host: "127.0.0.1",
      data: this.storage.data,
      databaseUrl: this.storage.databaseUrl,
      redisUrl: this.storage.redisUrl,
      logLevel: "error",
      addressLimits: false,
      // The tests win with a solver's lines, game after game.
      autoHold: false,
      operatorKey: OPERATOR_KEY,
      // So that a test's server spends little on deals that nobody plays.
      workers: 1,
      poolSize: 1,
      clock: this.clock,
      ...this.#options,
      ...changes,
    });
    this.url = (await this.server.listen()).replace("localhost", "127.0.0.1");
  }

  /** Stops, lets `downMs` pass, and starts again on the same store and port. */
  async restart(downMs = 0, changes: ServerOptions = {}) {
    await this.server.close();
    // So that `fetch` sees its kept-alive connections close, instead of sending on one.
    await sleep(50);
    this.clock.advance(downMs);
    await this.start(changes);
  }

  /** Moves the server's time forward, and runs the scheduled work that has fallen due. */
  async advance(ms: number) {
    this.clock.advance(ms);
    await this.services.core.jobs.runAll();
  }

  /** A new guest, or the player of a token. It is closed with the server. */
  async connect(options: ConnectOptions = {}) {
    const client = await connect(this.url, options);
    this.#clients.push(client);
    return client;
  }

  http(method: string, path: string, options?: HttpOptions) {
    return http(this.url, method, path, options);
  }

  async stop() {
    await Promise.all(this.#clients.map((client) => client.close()));
    await this.server.close();
    await this.storage.remove();
  }
}

export async function startServer(options: ServerOptions & { clock?: TestClock } = {}) {
  const server = new TestServer(await emptyStorage(), options);
  await server.start();
  return server;
}
