import { Command } from "commander";
import type { OptionValues } from "commander";
import { parseSettings, StartupError } from "../platform/settings.ts";
import type { Settings } from "../platform/settings.ts";
import { onStore, settingsWith } from "./on-store.ts";

/** Each command loads its own module, so that the others start without the databases. */
function onFolder(
  usage: string,
  description: string,
  work: (settings: Settings, argument: string, flags: OptionValues) => Promise<string>,
): Command {
  const [name, argument] = usage.split(" ");
  return new Command(name)
    .description(description)
    .argument(argument!)
    .option("--data <dir>", "the folder of the SQLite database (default: FAIRDEAL_DATA, or ./data)")
    .action(async (value: string, { data, ...flags }: OptionValues) => {
      console.log(await work(settingsWith(data), value, flags));
    });
}

function folderOf({ data, databaseUrl }: Settings): string {
  if (databaseUrl === undefined) return data;
  throw new StartupError(
    "DATABASE_URL is set, and this command is for SQLite. For Postgres, use pg_dump and pg_restore, and then: fairdeal mark-restored",
  );
}

const REPLACING = [
  "--replacing <database>",
  "the folder or Postgres URL of the database that this replaces, from which to carry over deletions, bans and revocations",
] as const;

export const dataCommands: readonly Command[] = [
  onFolder(
    "backup <file>",
    "copy the SQLite database consistently, even while it is in use",
    async (settings, file) => {
      (await import("../operator/backup/backup.ts")).backUp(folderOf(settings), file);
      return `Backed up to ${file}`;
    },
  ),
  onFolder(
    "restore <file>",
    "make a backup the database of an empty folder",
    async (settings, file, { replacing }) =>
      (await import("./restoring.ts")).restoreInto(folderOf(settings), file, replacing),
  )
    .option(REPLACING[0], `${REPLACING[1]} (default: the folder that was backed up)`)
    .option("--no-replacing", "carry nothing over, as when that database has been tampered with"),
  onStore(
    "mark-restored",
    "say that the database was put back by other tools, before a server starts on it",
    async ({ db }, _settings, { replacing }) => (await import("./restoring.ts")).markRestored(db, replacing),
  ).option(...REPLACING),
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
