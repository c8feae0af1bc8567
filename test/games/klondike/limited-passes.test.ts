import { expect, test } from "@jest/globals";
import { win } from "../../harness/play.ts";
import { startServer } from "../../harness/server.ts";

test("a published preset with limited passes is measured, certified and played ranked", async () => {
  const vegas = { config: { drawCount: 1, stockRecycleLimit: 2 }, rankedSeconds: 900 };
  const server = await startServer({
    poolSize: 1,
    catalogue: { games: { klondike: { presets: { vegas } } } },
  });
  try {
    const client = await server.connect();
    const session = await client.play("klondike", { mode: "ranked", preset: "vegas" });
    expect([session.info.proven, session.view.recyclesLeft]).toEqual([true, 2]);
    expect((await win(server, session)).outcome).toBe("won");
  } finally {
    await server.stop();
  }
});
