import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client, Session } from "fairdeal-client";
import { until } from "../harness/wait.ts";
import type { Cluster } from "./cluster.ts";

export const DRAW = { type: "draw" };

/** A simulated player of ranked Klondike, who draws cards until told to stop. */
export class Drawer {
  readonly client: Client;
  readonly session: Session;
  readonly firstDeadline: number;
  acknowledged = 0;
  /** The longest that an action has waited. */
  longestWaitMs = 0;
  #stopped = false;
  readonly #drawing: Promise<unknown>;

  constructor(client: Client, session: Session) {
    this.client = client;
    this.session = session;
    this.firstDeadline = session.info.deadline;
    this.#drawing = this.#draw();
  }

  async #draw() {
    for (; !this.#stopped; await sleep(50)) {
      const sentAt = performance.now();
      const reply = await this.session.act(DRAW);
      if (!reply.ok) return reply.code;
      this.acknowledged++;
      this.longestWaitMs = Math.max(this.longestWaitMs, Math.round(performance.now() - sentAt));
    }
  }

  async refundedMs() {
    return (await this.client.sessionInfo(this.session.id)).deadline - this.firstDeadline;
  }

  /** Resigns, and asserts that nothing was refused and that the result counts each acknowledged draw once. */
  async finish() {
    this.#stopped = true;
    assert.equal(await this.#drawing, undefined);
    await this.session.act({ type: "resign" });
    assert.partialDeepStrictEqual(await this.session.finished, {
      reason: "resigned",
      moves: this.acknowledged,
    });
  }
}

/** Adds players through the public address until each node has at least two. */
export async function drawOnEveryNode(cluster: Cluster) {
  const drawers: Drawer[] = [];
  await until(async () => {
    const client = await cluster.connect();
    drawers.push(new Drawer(client, await client.play("klondike", { mode: "ranked" })));
    const counts = Map.groupBy(await nodesOf(cluster, drawers), (node) => node);
    return [...counts.values()].filter(({ length }) => length >= 2).length === cluster.nodes.length;
  }, 60_000);
  await playOn(drawers);
  return drawers;
}

export function nodesOf({ db }: Cluster, drawers: readonly Drawer[]) {
  const open = db.selectFrom("sessions").select("node");
  return Promise.all(
    drawers.map(async ({ session }) => (await open.where("id", "=", session.id).executeTakeFirst()).node),
  );
}

/** Resolves once everyone has had further actions acknowledged. */
export async function playOn(drawers: readonly Drawer[]) {
  const before = drawers.map(({ acknowledged }) => acknowledged);
  await until(() => drawers.every(({ acknowledged }, index) => acknowledged > before[index] + 2), 60_000);
}

/** For the reader of the test's output. A loaded machine decides these times, so nothing asserts them. */
export function reportWait(event: string, drawers: readonly Drawer[]) {
  const longest = Math.max(...drawers.map(({ longestWaitMs }) => longestWaitMs));
  process.stderr.write(`${event}: the longest wait for an action was ${longest} ms\n`);
}
