import { existsSync } from "node:fs";
import { Command } from "commander";
import type { OptionValues } from "commander";
import type { Store } from "../platform/database/store.ts";
import { parseSettings, readEnvironment, StartupError } from "../platform/settings.ts";
import type { Settings } from "../platform/settings.ts";

/** The environment's settings, with a command's `--data`. */
export function settingsWith(data: string | undefined): Settings {
  return parseSettings({ ...readEnvironment(process.env), ...(data !== undefined && { data }) });
}

/** Works on the server's database, which may be in use. */
export async function withStore<Value>(
  settings: Settings,
  work: (store: Store) => Promise<Value>,
): Promise<Value> {
  // Loaded here, so that the other commands start without the databases.
  const [{ pino }, { explained, openStore }, { sqliteFile }] = await Promise.all([
    import("pino"),
    import("../platform/database/open.ts"),
    import("../platform/database/sqlite.ts"),
  ]);
  // Opening would create one, and a mistyped folder would then look like a rotation.
  if (settings.databaseUrl === undefined && !existsSync(sqliteFile(settings.data))) {
    throw new StartupError(`There is no database in ${settings.data}. Name its folder with --data.`);
  }
  const store = await openStore(settings, pino(process.stderr));
  try {
    return await work(store);
  } catch (error) {
    throw explained(settings, error);
  } finally {
    await store.close();
  }
}

/** A subcommand that works on the server's database, which may be in use, and prints its answer. */
export function onStore(
  name: string,
  description: string,
  work: (store: Store, settings: Settings, flags: OptionValues, words: string[]) => Promise<string>,
): Command {
  return new Command(name)
    .description(description)
    .option("--data <dir>", "the folder of the SQLite database (default: FAIRDEAL_DATA, or ./data)")
    .action(async function () {
      const { data, ...flags } = this.opts();
      const settings = settingsWith(data);
      console.log(await withStore(settings, (store) => work(store, settings, flags, this.args)));
    });
}
