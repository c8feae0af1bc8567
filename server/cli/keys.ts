import { existsSync } from "node:fs";
import { Command } from "commander";
import type { Store } from "../database/store.ts";
import { parseSettings, readEnvironment, StartupError } from "../settings.ts";

type Keys = typeof import("../proof/keys.ts");

/** A subcommand that works on the server's database, which may be in use, and prints its answer. */
function onStore(
  name: string,
  description: string,
  work: (store: Store, keys: Keys) => Promise<string>,
): Command {
  return new Command(name)
    .description(description)
    .option("--data <dir>", "the folder of the SQLite database (default: FAIRDEAL_DATA, or ./data)")
    .action(async (flags: Record<string, string>) => {
      const settings = parseSettings({ ...readEnvironment(process.env), ...flags });
      // Loaded here, so that the other commands start without the databases.
      const [{ pino }, { openStore }, { sqliteFile }, keys] = await Promise.all([
        import("pino"),
        import("../database/open.ts"),
        import("../database/sqlite.ts"),
        import("../proof/keys.ts"),
      ]);
      // Opening would create one, and a mistyped folder would then look like a rotation.
      if (settings.databaseUrl === undefined && !existsSync(sqliteFile(settings.data))) {
        throw new StartupError(`There is no database in ${settings.data}. Name its folder with --data.`);
      }
      const store = await openStore(settings, pino(process.stderr));
      console.log(await work(store, keys).finally(() => store.db.destroy()));
    });
}

export const keysCommand: Command = new Command("keys")
  .description("list or rotate the keys that sign receipts")
  .addCommand(
    onStore("list", "print every key's id, newest first", async ({ db }, { publishedKeys }) =>
      (await publishedKeys(db))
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
      async (store, { rotateKey }) => (await rotateKey(store, Date.now())).kid,
    ),
  );
