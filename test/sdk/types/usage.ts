// Compiled by types.test.ts and never run. Each line under an expectation must fail to compile.
import type { Client } from "fairdeal-client";

export async function usage(client: Client) {
  const cards = await client.play("klondike");
  await cards.act({ type: "draw" });
  await cards.act({ type: "undo" });
  cards.view.stockCount satisfies number;
  // @ts-expect-error another game's action
  await cards.act({ type: "pickItem", itemId: "a" });
  // @ts-expect-error another game's view
  void cards.view.tubes;
  // @ts-expect-error no client has the secret
  void cards.view.secret;

  const tubes = await client.play("ball-sort");
  await tubes.act({ type: "move", from: 0, to: 1 });
  // @ts-expect-error a move needs a target
  await tubes.act({ type: "move", from: 0 });
  // @ts-expect-error no such game
  await client.play("chess");
  // @ts-expect-error no such mode
  await client.play("klondike", { mode: "casual" });
}
