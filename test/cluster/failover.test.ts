import { afterEach, beforeEach, expect, test } from "@jest/globals";
import type { Match } from "fairdeal-client";
import { CLOSE } from "../../shared/protocol/room.ts";
import { http } from "../harness/http.ts";
import { takeSeat } from "../harness/raw-client.ts";
import { until } from "../harness/wait.ts";
import { Cluster } from "./cluster.ts";
import { DRAW, drawOnEveryNode, nodesOf, playOn, reportWait } from "./drawers.ts";

let cluster: Cluster;
beforeEach(() => (cluster = new Cluster()).start());
afterEach(() => cluster.stop());

test.each(["SIGKILL", "SIGSTOP"] as const)(
  "after a node's %s its players play on elsewhere, with nothing lost and the outage refunded",
  async (signal) => {
    const drawers = await drawOnEveryNode(cluster);
    const away = await seatOnFirstNode();
    const before = await nodesOf(cluster, drawers);
    cluster.nodes[0].child.kill(signal);
    await playOn(drawers);
    reportWait(signal, drawers);

    const after = await nodesOf(cluster, drawers);
    const moved = drawers.filter((_, index) => after[index] !== before[index]);
    expect(moved.length).toBeGreaterThanOrEqual(2);
    // After a kill, a player can be back so soon that there is nothing to refund.
    if (signal === "SIGSTOP")
      for (const drawer of moved) expect(await drawer.refundedMs()).toBeGreaterThan(2000);
    await until(async () => (await away.client.sessionInfo(away.id)).deadline > away.deadline);
    await Promise.all(drawers.map((drawer) => drawer.finish()));
  },
);

/** A ranked session on the first node, held by a client that never gives up on its socket. */
async function seatOnFirstNode() {
  const client = await cluster.connect(cluster.nodes[1].url);
  const { body } = await http(cluster.nodes[0].url, "POST", "/v1/sessions", {
    token: client.token,
    body: { game: "klondike", mode: "ranked" },
  });
  const raw = await takeSeat(cluster.url, body.seat);
  raw.act(1, DRAW);
  await until(() => raw.room.state.seq === 1);
  return { client, raw, id: body.session.id, deadline: body.session.deadline };
}

test.each([
  ["before the others give it up", false],
  ["after the others have given it up", true],
])("a frozen node that wakes %s can neither write nor acknowledge", async (_, givenUp) => {
  const { client, raw, id } = await seatOnFirstNode();
  const row = () => cluster.db.selectFrom("sessions").selectAll().where("id", "=", id).executeTakeFirst();
  const { node } = await row();
  cluster.nodes[0].child.kill("SIGSTOP");
  if (givenUp) await until(async () => (await row()).node !== node);
  const session = await client.resume(id);
  await session.act(DRAW);
  raw.act(2, { type: "resign" });
  cluster.nodes[0].child.kill("SIGCONT");

  expect(await raw.closed).toBe(CLOSE.reconnect);
  expect([raw.room.state.seq, raw.room.state.result]).toEqual([1, ""]);
  const stale = cluster.db.selectFrom("journal").select("id").where("lines", "like", "%resign%");
  expect(await stale.execute()).toEqual([]);
  const woken = await cluster.connect(cluster.nodes[0].url, { token: client.token });
  const resumed = await woken.resume(id);
  expect([resumed.seq, resumed.result, resumed.view]).toEqual([2, null, session.view]);
});

test("a player whose node dies in a duel's countdown is not blamed for missing it", async () => {
  const queued = [0, 1].map(async (index) => {
    const client = await cluster.connect(cluster.nodes[index].url);
    const paired = Promise.withResolvers<Match>();
    const onQueue = (status) => status.phase === "countdown" && paired.resolve(status.match);
    client.play("ball-sort", { mode: "duel", onQueue }).catch(() => {});
    return paired.promise;
  });
  const [, survivor] = await Promise.all(queued);
  await cluster.nodes[0].kill();
  await until(() => survivor.info.phase !== "countdown");
  expect(survivor.info.players.map(({ noShow }) => noShow)).toEqual([false, false]);
});

test("a rolling deploy ends no game", async () => {
  const drawers = await drawOnEveryNode(cluster);
  for (const [index, node] of cluster.nodes.entries()) {
    expect(await node.kill("SIGTERM")).toBe(0);
    await playOn(drawers);
    await cluster.startNode(index);
  }
  reportWait("SIGTERM", drawers);
  for (const drawer of drawers) expect(await drawer.refundedMs()).toBeGreaterThan(0);
  await Promise.all(drawers.map((drawer) => drawer.finish()));
});
