import {
  chmodSync,
  closeSync,
  copyFileSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
} from "node:fs";
import { resolve } from "node:path";
import Database from "better-sqlite3";
import { markFile, noteSource, takeSource } from "../../platform/database/origin.ts";
import { sqliteFile } from "../../platform/database/sqlite.ts";
import { StartupError } from "../../platform/settings.ts";

/** What a restore undoes that no server can know of, and so the operator must be told. */
export const ROLLED_BACK = `Everything since the backup is undone. Check these:
- Results voided since then count again. Void them again.
- Accounts and named keys made since then are gone, and so are the names that guests have claimed.
- Results since then are gone, though you may have paid for them. Your cursor in the feed stays good.
- Boosters granted since then are gone, and spent ones are back. Send your grants again: a key grants once.
- The catalogue is as it was then. Publish it again.
- Webhooks are paused. Resume them in the console, unless this is a trial.`;

/** What comes back besides, unless the database that is replaced can be read. */
export const NOT_CARRIED_OVER = `- Bans since then are lifted. Make them again.
- Accounts deleted since then are back, with their names. Have them deleted again.
- Tokens, passwords and recovery codes that were revoked or changed since then work again.
- A signing or operator key that was rotated or revoked since then is in use again. Do that again.`;

/** Opens a folder's database as it is, without creating or migrating it. */
export function openExisting(folder: string): Database.Database {
  if (!existsSync(sqliteFile(folder)))
    throw new StartupError(`There is no database in ${folder}. Name its folder with --data.`);
  return new Database(sqliteFile(folder));
}

/** Writes a consistent copy of a folder's database, which a server may be using. */
export function backUp(folder: string, file: string): void {
  if (existsSync(file)) throw new StartupError(`${file} exists already.`);
  const database = openExisting(folder);
  try {
    writeWhole(file, (partial) => {
      database.prepare("vacuum into ?").run(partial);
      // Already here, in case it is put in place by hand.
      withDatabase(partial, (copy) => {
        markFile(copy, "restored");
        noteSource(copy, resolve(folder));
      });
    });
  } finally {
    database.close();
  }
}

/** Makes a backup the database of a folder that has none. Gives the folder that it was made from, if that is another. */
export function restore(file: string, folder: string): string | undefined {
  let madeFrom: string | undefined;
  const target = sqliteFile(folder);
  const inTheWay = [target, `${target}-wal`].find((each) => existsSync(each));
  if (inTheWay) throw new StartupError(`${inTheWay} exists already. Restore into an empty folder.`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeWhole(target, (partial) => {
    copyFileSync(file, partial);
    chmodSync(partial, 0o600);
    withDatabase(partial, (database) => {
      if (database.pragma("integrity_check", { simple: true }) !== "ok")
        throw new Error("the backup is damaged");
      markFile(database, "restored");
      madeFrom = takeSource(database);
    });
  });
  return madeFrom === resolve(folder) ? undefined : madeFrom;
}

function withDatabase(file: string, work: (database: Database.Database) => void): void {
  const database = new Database(file);
  try {
    work(database);
  } finally {
    database.close();
  }
}

/** The file appears complete or not at all, and only its owner can ever read it: it holds the signing keys. */
function writeWhole(file: string, write: (partial: string) => unknown): void {
  const partial = `${file}.${process.pid}.partial`;
  try {
    const descriptor = openSync(partial, "wx", 0o600);
    write(partial);
    fsyncSync(descriptor);
    closeSync(descriptor);
    renameSync(partial, file);
  } catch (error) {
    rmSync(partial, { force: true });
    throw new StartupError(`Could not write ${file}: ${(error as Error).message}.`);
  }
}
