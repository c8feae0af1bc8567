// All that publishing does away from the event loop.
import canonicalize from "canonicalize";
import type { Game } from "../../../shared/contract/game.ts";
import { versionsPlayedAlike } from "../../../shared/contract/versions.ts";
import { continueSurvey } from "../../../shared/grading/measure.ts";
import type { Survey, SurveyStep } from "../../../shared/grading/measure.ts";
import { rateLevel } from "../../../shared/grading/rate-level.ts";
import { isJsonObject } from "../../../shared/levels/json.ts";
import { levelIdentity } from "../../../shared/levels/pack-review.ts";
import type { Fault } from "../../../shared/levels/parse.ts";
import { readLevel } from "../../../shared/levels/read-level.ts";
import { titleSchema } from "../../../shared/protocol/catalogue.ts";
import type { CatalogueFault, LevelLabels, PresetEntry } from "../../../shared/protocol/catalogue.ts";
import { layOut } from "../../../shared/session/deal.ts";
import { derivedId } from "../../platform/ids.ts";
import { importSolver } from "../catalogue/import-solver.ts";
import type { DocumentOf, LevelFacts } from "../catalogue/outline.ts";
import { timeBudget } from "../dealer/budget.ts";
import { isSignable, UNSIGNABLE } from "../dealer/own-level.ts";
import { readDocument } from "./document.ts";
import { usualStars } from "./stars.ts";

interface OfGame {
  /** The URL of a module that exports `solver` or `game`. */
  readonly solver: string;
}

export interface TidyLevel {
  readonly id: string;
  readonly content: string;
  /** JSON. */
  readonly level: string;
  readonly labels: LevelLabels;
}

export interface LevelReport {
  readonly tidy: TidyLevel | null;
  readonly faults: readonly Fault[];
  readonly warnings: readonly Fault[];
}

/** Where a level's JSON starts and ends in `SharedDocument.texts`. */
export type Span = readonly [start: number, end: number];

/** Its levels stay in memory that the threads share, since the event loop would stall to receive them all. */
export interface SharedDocument {
  readonly document: DocumentOf<PresetEntry, Span>;
  readonly texts: SharedArrayBuffer;
  readonly faults: readonly CatalogueFault[];
}

const SURVEY_SLICE_MS = 200;

export function shareDocument(bytes: Uint8Array): SharedDocument {
  // A copy, since text cannot be decoded from shared memory that may grow.
  const { document, faults } = readDocument(bytes.slice());
  const packs = Object.values(document.games).flatMap((game) => Object.values(game.packs ?? {}));
  const texts = new SharedArrayBuffer(
    packs.flatMap(({ levels }) => levels).reduce((sum, text) => sum + Buffer.byteLength(text), 0),
  );
  const writer = Buffer.from(texts);
  let end = 0;
  for (const pack of packs)
    Object.assign(pack, { levels: pack.levels.map((text): Span => [end, (end += writer.write(text, end))]) });
  return {
    document: document as DocumentOf<PresetEntry, unknown> as SharedDocument["document"],
    texts,
    faults,
  };
}

/**
 * Follows from how a level plays, so its name is left out. So is any setting that is off, since a later release
 * may add one to every level, and players' progress must not be lost by that.
 */
function identityOf(game: Game, level: unknown): string {
  const isRule = ([key, value]: [string, unknown]): boolean =>
    key !== "name" && value !== false && value !== null;
  const rules = isJsonObject(level) ? Object.fromEntries(Object.entries(level).filter(isRule)) : level;
  return derivedId(game.name, canonicalize(rules)!);
}

function report(game: Game, text: string): LevelReport {
  const read = readLevel(game, JSON.parse(text));
  const { warnings } = read;
  if (!read.ok) return { tidy: null, faults: read.faults, warnings };
  if (!isSignable(read.level)) return { tidy: null, faults: [{ place: "", cause: UNSIGNABLE }], warnings };
  const level = JSON.stringify(read.level);
  // A proof holds only for the rules that it was found under.
  const content = derivedId(
    game.name,
    String(Math.min(...versionsPlayedAlike(game))),
    canonicalize(read.level)!,
  );
  const title = read.labels.title ?? titleSchema.safeParse(Object(read.level).name).data;
  const labels = { ...(title !== undefined && { title }), ...read.labels };
  return { tidy: { id: identityOf(game, read.level), content, level, labels }, faults: [], warnings };
}

export async function readLevels(
  input: OfGame & { texts: SharedArrayBuffer; spans: readonly Span[] },
): Promise<LevelReport[]> {
  const { game } = await importSolver(input.solver);
  return input.spans.map((span) => report(game, Buffer.from(input.texts).toString("utf8", ...span)));
}

export async function proveLevel(
  input: OfGame & { level: string; lastResortMs: number },
): Promise<LevelFacts | "unwinnable" | "unknown"> {
  const solver = await importSolver(input.solver);
  const { game } = solver;
  const level: unknown = JSON.parse(input.level);
  const position = layOut(game, { level });
  const rating = rateLevel(solver, position, timeBudget(input.lastResortMs));
  if (rating.verdict !== "winnable") return rating.verdict;
  const timeLimitSeconds = game.timeLimitSeconds?.(position) ?? null;
  const { par, winRate, games, trivial } = rating;
  const traits = {
    identity: derivedId(levelIdentity(game, level)),
    hasHiddenPieces: position.secret !== null,
    games,
    trivial,
  };
  const stars = usualStars(game, rating, timeLimitSeconds);
  return { par, winRate, stars, starMoves: rating.stars, timeLimitSeconds, traits };
}

export async function surveyConfig(
  input: OfGame & { config: unknown; survey: Survey | undefined },
): Promise<SurveyStep> {
  return continueSurvey(
    await importSolver(input.solver),
    input.config,
    input.survey,
    timeBudget(SURVEY_SLICE_MS),
  );
}
