import { stat } from "node:fs/promises";
import { basename, parse, resolve } from "node:path";
import type { Game } from "../../shared/contract/game.ts";
import { isJsonObject } from "../../shared/levels/json.ts";
import { runPgs } from "../../shared/levels/pgs/run.ts";
import { entriesOf, readLevelData, readLevelFolder } from "../play/dealer/level-file.ts";
import type { LevelEntry } from "../play/dealer/level-file.ts";

/** One line of the report. */
export interface Finding {
  readonly status: "ok" | "warning" | "failed";
  readonly file: string;
  readonly text: string;
  /** What `--json` adds. */
  readonly facts?: object;
}

export interface LevelGroup {
  /** The name of the pack that they make, or null for a level by itself. */
  readonly pack: string | null;
  /** Their game, where a catalogue says it. */
  readonly game?: Game;
  readonly entries: readonly LevelEntry[];
}

/** What is known of a path before any level is solved, and the levels that it has. */
export interface CheckInput {
  readonly findings: readonly Finding[];
  readonly groups: readonly LevelGroup[];
}

function checkPgs(file: string, data: unknown, games: readonly Game[]): Finding[] {
  const run = runPgs(data, games);
  if (!run.ok) return [{ status: "failed", file, text: run.message }];
  return run.value.map(({ name, faults }) =>
    faults.length === 0
      ? { status: "ok", file, text: name }
      : { status: "failed", file, text: `${name}: ${faults.join("; ")}` },
  );
}

async function readFolder(folder: string, games: readonly Game[]): Promise<CheckInput> {
  const read = await readLevelFolder(folder, games);
  if (!read.ok) return { findings: [{ status: "failed", file: folder, text: read.message }], groups: [] };
  const { entries, skipped } = read.value;
  if (skipped.length > 0) console.error(`Not read as levels: ${JSON.stringify(skipped)}`);
  return { findings: [], groups: [{ pack: basename(resolve(folder)), entries }] };
}

/** Reads a folder of levels, a catalogue, a PGS file, or a file with a level or a list of them. */
export async function readCheckInput(path: string, games: readonly Game[]): Promise<CheckInput> {
  if ((await stat(path).catch(() => null))?.isDirectory()) return readFolder(path, games);
  const data = await readLevelData(path, games);
  if (data.ok && isJsonObject(data.value) && ("testCases" in data.value || "gameplayType" in data.value)) {
    return { findings: checkPgs(path, data.value, games), groups: [] };
  }
  const entries = entriesOf(path, data);
  return { findings: [], groups: [{ pack: entries.length > 1 ? parse(path).name : null, entries }] };
}
