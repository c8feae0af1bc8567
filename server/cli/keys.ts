import { Command } from "commander";
import { onStore } from "./on-store.ts";

/** Loaded late, so that the other commands start without it. */
const keys = (): Promise<typeof import("../play/proof/keys.ts")> => import("../play/proof/keys.ts");

export const keysCommand: Command = new Command("keys")
  .description("list or rotate the keys that sign receipts")
  .addCommand(
    onStore("list", "print every key's id, newest first", async ({ db }) =>
      (await (await keys()).publishedKeys(db))
        .map(({ kid, createdAt }, index) =>
          [kid, new Date(createdAt).toISOString(), index === 0 ? "signing" : "retired"].join("  "),
        )
        .join("\n"),
    ),
  )
  .addCommand(
    onStore(
      "rotate",
      "sign with a new key from now on, and print its id; old receipts stay valid",
      async (store) => (await (await keys()).rotateKey(store, Date.now())).kid,
    ),
  );
