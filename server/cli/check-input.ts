import { stat } from "node:fs/promises";
import { basename, parse, resolve } from "node:path";
import type { Game } from "../../shared/contract/game.ts";
import { readCatalogueFile } from "../../shared/levels/catalogue-file.ts";
import { isJsonObject } from "../../shared/levels/json.ts";
import { looseKey } from "../../shared/levels/keys.ts";
import { entriesOf, readLevelData, readLevelFolder } from "../../shared/levels/level-folder.ts";
import type { LevelEntry } from "../../shared/levels/level-folder.ts";
import { runPgs } from "../../shared/levels/pgs/run.ts";
import { DISK } from "../platform/json/json-file.ts";
import { readDocument } from "../play/publishing/document.ts";
import { settleTerms } from "../play/publishing/terms.ts";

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
  const read = await readLevelFolder(DISK, folder, games);
  if (!read.ok) return { findings: [{ status: "failed", file: folder, text: read.message }], groups: [] };
  const { entries, skipped } = read.value;
  if (skipped.length > 0) console.error(`Not read as levels: ${JSON.stringify(skipped)}`);
  return { findings: [], groups: [{ pack: basename(resolve(folder)), entries }] };
}

/** A line of the catalogue's reader begins with its file. */
function findingOf(status: Finding["status"], line: string): Finding {
  const [file, ...text] = line.split(": ");
  return { status, file: file!, text: text.join(": ") };
}

/** Finds the faults that need no server. Only publishing, or its dry run, measures the presets. */
async function readCatalogue(file: string, games: readonly Game[]): Promise<CheckInput> {
  const read = await readCatalogueFile(DISK, file, games);
  if (!read.ok) return { findings: [findingOf("failed", read.message)], groups: [] };
  const { document, warnings, fileOf, describe } = read.value;
  const written = readDocument(Buffer.from(JSON.stringify(document)));
  const faults = [...written.faults];
  const settled = settleTerms(games, written.document, Date.now(), faults);
  const failures = [...read.value.faults, ...faults.map(describe)].map((line) => findingOf("failed", line));
  const sound: Finding = { status: "ok", file, text: "this catalogue's settings are valid" };
  const groups = Object.entries(settled.games).flatMap(([name, { packs = {} }]) =>
    Object.entries(packs).map(([pack, { levels }]): LevelGroup => ({
      pack: `${name} ${pack}`,
      game: games.find((game) => game.name === name),
      entries: levels.map((text, index) => ({
        ok: true,
        value: JSON.parse(text),
        file: fileOf(["games", name, "packs", pack, "levels", index]) ?? `${file}: ${name} ${pack}[${index}]`,
        name: pack,
      })),
    })),
  );
  const findings = [
    ...(failures.length > 0 ? failures : [sound]),
    ...warnings.map((line) => findingOf("warning", line)),
  ];
  return { findings, groups };
}

/** Reads a folder of levels, a catalogue, a PGS file, or a file with a level or a list of them. */
export async function readCheckInput(path: string, games: readonly Game[]): Promise<CheckInput> {
  if ((await stat(path).catch(() => null))?.isDirectory()) return readFolder(path, games);
  const data = await readLevelData(DISK, path, games);
  if (data.ok && isJsonObject(data.value) && ("testCases" in data.value || "gameplayType" in data.value)) {
    return { findings: checkPgs(path, data.value, games), groups: [] };
  }
  if (data.ok && isJsonObject(data.value) && Object.keys(data.value).map(looseKey).includes("games")) {
    return readCatalogue(path, games);
  }
  const entries = entriesOf(path, data);
  return { findings: [], groups: [{ pack: entries.length > 1 ? parse(path).name : null, entries }] };
}
