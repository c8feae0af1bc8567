import { Command } from "commander";
import { rotateStoredKey, storedKey } from "../operator/keys/main-key.ts";
import { StartupError } from "../platform/settings.ts";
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

export const operatorKeyCommand: Command = onStore(
  "operator-key",
  "print the key that opens the console at /admin and the routes under /v1/admin",
  async (store, settings, { rotate }) => {
    const key = settings.operatorKey ?? (await storedKey(store.db));
    if (key === undefined)
      throw new StartupError(
        "This database holds no key. Its server has not started yet, or uses FAIRDEAL_OPERATOR_KEY.",
      );
    if (!rotate) return key;
    if (settings.operatorKey !== undefined)
      throw new StartupError("The key is set by FAIRDEAL_OPERATOR_KEY. Change that, and restart every node.");
    return rotateStoredKey(store, Date.now());
  },
).option("--rotate", "replace the key, and print the new one; the old one stops working at once");
