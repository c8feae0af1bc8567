import { basename } from "node:path";
import { Command } from "commander";
import type { Game } from "../../shared/contract/game.ts";
import type { Position } from "../../shared/contract/rules.ts";
import type { LevelRating } from "../../shared/grading/rate-level.ts";
import type { CurveLevel } from "../../shared/levels/curve-picture.ts";
import { identifyGame } from "../../shared/levels/identify.ts";
import type { LevelEntry } from "../../shared/levels/level-folder.ts";
import { levelIdentity, reviewPack } from "../../shared/levels/pack-review.ts";
import type { RatedLevel } from "../../shared/levels/pack-review.ts";
import { describeFault, describeFaults } from "../../shared/levels/parse.ts";
import type { Parsed } from "../../shared/levels/parse.ts";
import { readLevel } from "../../shared/levels/read-level.ts";
import { readCheckInput } from "./check-input.ts";
import type { CheckInput, Finding, LevelGroup } from "./check-input.ts";
import { pictureOptions, writePicture } from "./curve-file.ts";
import type { PictureFlag } from "./curve-file.ts";
import { LevelThreads } from "./level-threads.ts";
import { loadAllGames, moduleNamed, ownGamesOption } from "./own-games.ts";
import type { OwnGamesFlag } from "./own-games.ts";
import { progressBar } from "./progress-bar.ts";
import { budgetOption, describeSolution, printable } from "./solving.ts";

interface Flags extends OwnGamesFlag, PictureFlag {
  readonly game?: string;
  readonly pack?: boolean;
  readonly strict?: boolean;
  readonly json?: boolean;
  readonly budgetMs: number;
}

interface CheckedLevel {
  readonly verdict: Finding;
  readonly warnings: Finding[];
  /** Null for a faulty level. */
  readonly rated: (RatedLevel & { readonly game: Game }) | null;
}

type Rate = (game: Game, position: Position) => Promise<LevelRating>;

const PREFIXES = { ok: "ok  ", warning: "WARN", failed: "FAIL" } as const;
/** Keeps the threads busy, without all of a long file's levels parsed at once. */
const LEVELS_AT_ONCE = 32;

/** A level whose keys do not tell its game is read as the game of the others, so that its real fault is named. */
function gamesOf({ entries, game }: LevelGroup, games: readonly Game[]): Parsed<Game>[] {
  const found = entries.map((entry): Parsed<Game> => {
    if (game !== undefined) return { ok: true, value: game };
    return entry.ok ? identifyGame(entry.value, games) : entry;
  });
  const [only, ...others] = new Set(found.flatMap((each) => (each.ok ? [each.value] : [])));
  return only === undefined || others.length > 0 ? found : found.map(() => ({ ok: true, value: only }));
}

function describeRating(rating: LevelRating, inPack: boolean): string {
  if (rating.verdict !== "winnable") return describeSolution(rating);
  const { line, par, winRate } = rating;
  const solved = describeSolution({ verdict: "winnable", actions: line, shortest: par !== null });
  return inPack ? `${solved}; ${par === null ? "" : `par ${par}, `}simulated win rate ${winRate}%` : solved;
}

async function checkLevel(
  entry: LevelEntry,
  found: Parsed<Game>,
  inPack: boolean,
  rate: Rate,
): Promise<CheckedLevel> {
  const { file } = entry;
  const faulty = (text: string, warnings: Finding[] = [], facts?: object): CheckedLevel => ({
    verdict: { status: "failed", file, text, facts },
    warnings,
    rated: null,
  });
  if (!entry.ok) return faulty(entry.message);
  if (!found.ok) return faulty(found.message);
  const game = found.value;
  const read = readLevel(game, entry.value);
  const warnings = read.warnings.map((fault): Finding => ({
    status: "warning",
    file,
    text: describeFault(fault),
    facts: { kind: "unread key" },
  }));
  if (!read.ok) return faulty(describeFaults(read.faults), warnings, { faults: read.faults });

  const rating = await rate(game, read.position);
  const text = `this ${game.title} level ${describeRating(rating, inPack)}`;
  const facts = { game: game.name, ...rating, line: undefined };
  const identity = inPack ? levelIdentity(game, read.level) : "";
  return {
    verdict: { status: rating.verdict === "winnable" ? "ok" : "failed", file, text, facts },
    warnings,
    rated: { game, name: basename(file), identity, hasHiddenPieces: read.position.secret !== null, rating },
  };
}

/** Adds what only the whole pack shows to each level's warnings. A folder of several games is a pack of each. */
function review(levels: readonly CheckedLevel[]): void {
  for (const [game, own] of Map.groupBy(levels, ({ rated }) => rated?.game)) {
    if (game === undefined) continue;
    for (const { index, kind, cause } of reviewPack(own.map(({ rated }) => rated!))) {
      const { verdict, warnings } = own[index]!;
      warnings.push({ status: "warning", file: verdict.file, text: cause, facts: { kind } });
    }
  }
}

function onCurve({ verdict, warnings, rated }: CheckedLevel): CurveLevel {
  const title = basename(verdict.file);
  if (rated?.rating.verdict !== "winnable") return { title, par: null, winRate: null, problem: verdict.text };
  const { par, winRate } = rated.rating;
  return { title, par: rated.hasHiddenPieces ? null : par, winRate, problem: warnings.at(-1)?.text };
}

async function inTurn<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  const lane = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await work(item, index);
  };
  await Promise.all(Array.from({ length: LEVELS_AT_ONCE }, lane));
  return results;
}

async function readInputs(
  paths: readonly string[],
  games: readonly Game[],
  asOnePack: boolean,
): Promise<CheckInput[]> {
  const inputs = await inTurn(paths, (path) => readCheckInput(path, games));
  if (!asOnePack) return inputs;
  const entries = inputs.flatMap(({ groups }) => groups.flatMap((group) => group.entries));
  return [{ findings: inputs.flatMap(({ findings }) => findings), groups: [{ pack: "pack", entries }] }];
}

async function check(paths: string[], flags: Flags): Promise<void> {
  const modules = await loadAllGames(flags);
  const games = modules.map(({ game }) => game);
  const named = flags.game === undefined ? undefined : moduleNamed(flags.game, modules).game;
  const inputs = await readInputs(paths, games, flags.pack === true);
  const jobs = inputs.flatMap(({ groups }) =>
    groups.flatMap((group) =>
      gamesOf({ ...group, game: group.game ?? named }, games).map((game, at) => ({
        group,
        game,
        entry: group.entries[at]!,
      })),
    ),
  );

  const threads = new LevelThreads(flags, jobs.length);
  const rate: Rate = (game, position) => threads.run(game, "rate", { position, budgetMs: flags.budgetMs });
  const bar = progressBar(jobs.length, process.stderr);
  let done = 0;
  const checked = await inTurn(jobs, ({ entry, game, group }) =>
    checkLevel(entry, game, group.pack !== null, rate).finally(() => bar.show(++done)),
  ).finally(() => threads.close());
  bar.erase();

  const counts = { ok: 0, warning: 0, failed: 0 };
  function print({ status, file, text, facts }: Finding): void {
    counts[status]++;
    console.log(
      flags.json
        ? JSON.stringify({ status, file, text, ...facts })
        : `${PREFIXES[status]} ${printable(`${file}: ${text}`)}`,
    );
  }
  for (const { findings, groups } of inputs) {
    findings.forEach(print);
    for (const { pack, entries } of groups) {
      const levels = checked.splice(0, entries.length);
      if (pack !== null) review(levels);
      for (const { verdict, warnings } of levels) [verdict, ...warnings].forEach(print);
      if (pack !== null) await writePicture(flags, { title: pack, levels: levels.map(onCurve) });
    }
  }
  const warned =
    counts.warning === 0 ? "" : `, ${counts.warning} ${counts.warning === 1 ? "warning" : "warnings"}`;
  if (!flags.json) console.log(`${counts.ok} passed, ${counts.failed} failed${warned}`);
  if (counts.failed > 0 || (flags.strict && counts.warning > 0)) process.exitCode = 1;
}

export const checkCommand: Command = new Command("check")
  .description("prove and rate levels, review packs, and run PGS test cases")
  .argument("<paths...>", "level files, folders of them, catalogue files and PGS files")
  .option("--game <name>", "the game of the levels (default: told from their keys)")
  .option("--pack", "review all the levels as one pack, in the order given")
  .option("--strict", "fail on warnings too")
  .option("--json", "print one line of JSON for each finding")
  .addOption(budgetOption())
  .addOption(ownGamesOption())
  .action(check);
for (const option of pictureOptions()) checkCommand.addOption(option);
