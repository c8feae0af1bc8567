import { randomBytes } from "node:crypto";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import type { Game } from "../../shared/contract/game.ts";
import { generatePack, levelOf, usualMeasure } from "../../shared/levels/generate.ts";
import type { GeneratedPack, PackOrder } from "../../shared/levels/generate.ts";
import { parseJsonText } from "../../shared/levels/json-text.ts";
import { isContainer, isJsonObject } from "../../shared/levels/json.ts";
import { respellKeys } from "../../shared/levels/keys.ts";
import { describeFaults, parseWithFaults } from "../../shared/levels/parse.ts";
import { nameUnreadKeys } from "../../shared/levels/unread-keys.ts";
import { CATALOGUE_LIMITS } from "../../shared/protocol/catalogue.ts";
import { StartupError } from "../platform/settings.ts";
import { loadSolver } from "../play/catalogue/catalogue.ts";
import { pictureOptions, writePicture } from "./curve-file.ts";
import type { PictureFlag } from "./curve-file.ts";
import { LevelThreads } from "./level-threads.ts";
import { loadAllGames, moduleNamed, ownGamesOption } from "./own-games.ts";
import type { OwnGamesFlag } from "./own-games.ts";
import { progressBar } from "./progress-bar.ts";
import { printable } from "./solving.ts";

interface Flags extends OwnGamesFlag, PictureFlag {
  readonly count: number;
  readonly curve: number[];
  readonly par?: number[];
  readonly winRate?: number[];
  readonly preset?: string;
  readonly config?: Record<string, unknown>;
  readonly seed?: string;
  readonly force?: boolean;
}

const GENERATED_FILE = /^level-\d+\.json$/i;
const MAX_PAR = 10_000;

function parseCount(text: string): number {
  const count = Number(text);
  if (Number.isInteger(count) && count >= 1 && count <= CATALOGUE_LIMITS.levelsPerPack) return count;
  throw new InvalidArgumentError(`Give a whole number from 1 to ${CATALOGUE_LIMITS.levelsPerPack}.`);
}

function curveOption(flags: string, description: string, most: number): Option {
  return new Option(flags, description).argParser((text) => {
    const points = text
      .trim()
      .split(/%?\s*(?:,|\.\.|\s)\s*|%$/)
      .filter((part) => part !== "")
      .map(Number);
    if (points.length > 0 && points.every((point) => point >= 0 && point <= most)) return points;
    throw new InvalidArgumentError(
      `Give numbers from 0 to ${most} with commas between them, such as 10,40,30,60.`,
    );
  });
}

function parseConfig(text: string): Record<string, unknown> {
  const parsed = parseJsonText(text);
  if (parsed.ok && isJsonObject(parsed.value)) return parsed.value;
  throw new InvalidArgumentError(parsed.ok ? "Give a JSON object." : parsed.message);
}

/** The ladder's configs or a preset's, each with the keys of `--config`. A rung that cannot take those is left out. */
function configsOf(game: Game, { preset, config = {} }: Flags): unknown[] {
  if (preset !== undefined && !Object.hasOwn(game.presets, preset)) {
    throw new StartupError(
      `${game.name} has no preset "${preset}". Try ${Object.keys(game.presets).join(", ")}.`,
    );
  }
  const bases = (preset === undefined && game.ladder) || [game.presets[preset ?? game.defaultPreset]!.config];
  const changes = respellKeys([game.configSchema], config, game.level.aliases);
  const faults = [...changes.faults, ...Object.values(nameUnreadKeys(changes.unread, [], [])).flat()];
  const parsed = bases.map((base) =>
    parseWithFaults(game.configSchema, { ...(base as object), ...(changes.value as object) }),
  );
  const distinct = new Map(
    parsed.flatMap((each) => (each.ok ? [[JSON.stringify(each.value), each.value] as const] : [])),
  );
  if (distinct.size === 0 && !parsed[0]!.ok) faults.push(...parsed[0]!.faults);
  if (faults.length > 0) throw new StartupError(printable(`--config: ${describeFaults(faults)}`));
  return [...distinct.values()];
}

/** The files that a new pack would replace. */
async function earlierFilesIn(folder: string, force: boolean): Promise<string[]> {
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return [];
    throw new StartupError(`${folder} cannot be used as a folder (${error.message}).`);
  });
  const earlier = names.filter((name) => GENERATED_FILE.test(name));
  if (earlier.length === 0 || force) return earlier;
  throw new StartupError(
    `${folder} already has ${earlier[0]}. Name another folder, or replace all its level-N.json files with --force.`,
  );
}

/** A line for each key and for each tube, column or item, which is how a designer would write it. */
function levelText(level: unknown): string {
  const lines = Object.entries(level as object).map(([key, value]) => {
    const isTable = Array.isArray(value) && value.some(isContainer);
    const rows = isTable && `[\n${value.map((row) => `    ${JSON.stringify(row)}`).join(",\n")}\n  ]`;
    return `  ${JSON.stringify(key)}: ${rows || JSON.stringify(value)}`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}

async function writeLevels(
  game: Game,
  { levels }: GeneratedPack,
  folder: string,
  force: boolean,
): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const name of await earlierFilesIn(folder, force)) await rm(join(folder, name));
  for (const [index, attempt] of levels.entries()) {
    const name = `level-${String(index + 1).padStart(Math.max(3, String(levels.length).length), "0")}.json`;
    await writeFile(join(folder, name), levelText(levelOf(game, attempt, `Level ${index + 1}`)), {
      flag: "wx",
    });
  }
}

function describeFit({ measure }: PackOrder, { levels, targets, missed }: GeneratedPack): string {
  const values = levels.map((level) => level[measure]!);
  const offs = values.map((value, index) => Math.abs(value - targets[index]!));
  const mean = (offs.reduce((sum, off) => sum + off) / offs.length).toFixed(2);
  const [name, sign, unit] =
    measure === "par" ? ["Par", "", "moves"] : ["The simulated win rate", "%", "points"];
  const fit = `${name} goes from ${values[0]}${sign} to ${values.at(-1)}${sign}. It is off the curve by ${mean} ${unit} on average, and by ${Math.max(...offs)} at most.`;
  if (missed === 0) return fit;
  return `${fit}\n${missed} of the levels miss the curve, because too few deals are like that. Change the curve, --preset or --config.`;
}

async function generate(name: string, folder: string, flags: Flags): Promise<void> {
  const { count, par, winRate, force = false, seed = randomBytes(4).toString("hex") } = flags;
  const module = moduleNamed(name, await loadAllGames(flags));
  const { game } = module;
  if (game.level.fromPosition === undefined) {
    throw new StartupError(
      `${game.name} cannot write a deal as a level: give its level format a fromPosition.`,
    );
  }
  const configs = configsOf(game, flags);
  await earlierFilesIn(folder, force);
  const measure = par ? "par" : winRate ? "winRate" : usualMeasure(await loadSolver(module), configs[0]);
  const order: PackOrder = {
    count,
    seed,
    configs,
    measure,
    points: par ?? winRate ?? flags.curve,
    relative: !par && !winRate,
  };

  const threads = new LevelThreads(flags, Infinity);
  const bar = progressBar(count, process.stderr);
  bar.show(0);
  const pack = await generatePack(
    order,
    (attempts) => Promise.all(attempts.map((attempt) => threads.run(game, "tryDeal", { attempt, measure }))),
    bar.show,
  ).finally(() => threads.close());
  bar.erase();
  if (!pack.ok)
    throw new StartupError(`Nothing was written: ${pack.message}. Try another --preset or --config.`);

  const { levels, targets, tried } = pack.value;
  await writeLevels(game, pack.value, folder, force).catch((error: Error) => {
    throw new StartupError(`The levels cannot be written (${error.message}).`);
  });
  console.log(
    printable(
      `Wrote ${count} proven ${game.title} levels to ${folder}, from ${tried} deals of --seed ${seed}`,
    ),
  );
  console.log(describeFit(order, pack.value));
  await writePicture(flags, {
    title: basename(resolve(folder)),
    levels: levels.map((level, index) => ({ ...level, title: `Level ${index + 1}` })),
    target: { measure, values: targets },
  });
}

export const generateCommand: Command = new Command("generate")
  .description("make a pack of proven, distinct levels along a difficulty curve")
  .argument("<game>", "the game's name")
  .argument("<folder>", "where to write the level files")
  .option("-n, --count <n>", "how many levels", parseCount, 50)
  .addOption(
    curveOption("--curve <points>", "difficulty along the pack, from 0 (easiest) to 100", 100).default(
      [0, 100],
      "0,100",
    ),
  )
  .addOption(
    curveOption("--par <points>", "the curve in moves of the shortest win, such as 8,30", MAX_PAR).conflicts([
      "curve",
      "winRate",
    ]),
  )
  .addOption(
    curveOption(
      "--win-rate <points>",
      "the curve in a simulated player's wins, such as 95,30",
      100,
    ).conflicts("curve"),
  )
  .option("--preset <name>", "deal this preset only (default: the game's ladder, or else its default preset)")
  .option("--config <json>", "settings that every deal has, such as '{\"capacity\": 4}'", parseConfig)
  .option("--seed <text>", "the same seed and options give the same pack (default: a random one)")
  .option("--force", "replace the folder's level-N.json files")
  .addOption(ownGamesOption())
  .action(generate);
for (const option of pictureOptions()) generateCommand.addOption(option);
