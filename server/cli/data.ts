import { Command } from "commander";
import { parseSettings, readEnvironment, StartupError } from "../platform/settings.ts";
import type { Settings } from "../platform/settings.ts";
import { onStore } from "./on-store.ts";

/** Each command loads its own module, so that the others start without the databases. */
function onFolder(
  usage: string,
  description: string,
  work: (settings: Settings, argument: string) => Promise<string>,
): Command {
  const [name, argument] = usage.split(" ");
  return new Command(name)
    .description(description)
    .argument(argument!)
    .option("--data <dir>", "the folder of the SQLite database (default: FAIRDEAL_DATA, or ./data)")
    .action(async (value: string, flags: Record<string, string>) => {
      console.log(await work(parseSettings({ ...readEnvironment(process.env), ...flags }), value));
    });
}

function folderOf({ data, databaseUrl }: Settings): string {
  if (databaseUrl === undefined) return data;
  throw new StartupError(
    "DATABASE_URL is set, and this command is for SQLite. For Postgres, use pg_dump and pg_restore, and then: fairdeal mark-restored",
  );
}

async function restoredNotice(): Promise<string> {
  const { ROLLED_BACK } = await import("../operator/backup/backup.ts");
  return `At its next start the server voids the games outside practice that were open, and replaces every deal that may have been seen since.\n${ROLLED_BACK}`;
}

export const dataCommands: readonly Command[] = [
  onFolder(
    "backup <file>",
    "copy the SQLite database consistently, even while it is in use",
    async (settings, file) => {
      (await import("../operator/backup/backup.ts")).backUp(folderOf(settings), file);
      return `Backed up to ${file}`;
    },
  ),
  onFolder("restore <file>", "make a backup the database of an empty folder", async (settings, file) => {
    (await import("../operator/backup/backup.ts")).restore(file, folderOf(settings));
    return `Restored into ${settings.data}\n${await restoredNotice()}`;
  }),
  onStore(
    "mark-restored",
    "say that the database was put back by other tools, before a server starts on it",
    async ({ db }) => {
      await (await import("../platform/database/origin.ts")).markOrigin(db, "restored");
      return restoredNotice();
    },
  ),
  onFolder(
    "move-to-postgres <url>",
    "copy a stopped server's SQLite data into an empty Postgres database",
    async ({ data }, url) => {
      const { moveToPostgres } = await import("../operator/backup/move-to-postgres.ts");
      const rows = await moveToPostgres(data, parseSettings({ databaseUrl: url }).databaseUrl!);
      return `Copied ${rows} rows. Start the server with DATABASE_URL.`;
    },
  ),
];
