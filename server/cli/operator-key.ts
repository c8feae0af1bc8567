import type { Command } from "commander";
import { rotateStoredKey, storedKey } from "../operator/console/stored-key.ts";
import { StartupError } from "../platform/settings.ts";
import { onStore } from "./on-store.ts";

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
