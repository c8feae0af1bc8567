import type { Band, Bands } from "../../../shared/grading/bands.ts";
import type { Change } from "../../../shared/protocol/catalogue.ts";
import type { Offer, OfferedGame, OfferedLeague, Pack, Variant } from "../catalogue/offer.ts";
import { sameJson } from "./terms.ts";

type Difference = Pick<Change, "change" | "newBoards" | "detail">;

/** What putting `after` in force would change, as an operator is told. */
export function changesBetween(before: Offer, after: Offer): Change[] {
  const ofGames = pairs(before.games, after.games).flatMap(([game, was, is]) => {
    const of = (kind: Change["kind"], name: string, difference: Difference | null): Change[] =>
      difference === null ? [] : [{ game, kind, name, ...difference }];
    return [
      ...of("game", game, gameDifference(was, is)),
      // A retired game takes its presets and packs with it.
      ...pairs(is && was?.presets, is?.presets).flatMap(([name, old, now]) =>
        of("preset", name, presetDifference(old, now, before.editions)),
      ),
      ...pairs(is && was?.packs, is?.packs).flatMap(([name, old, now]) =>
        of("pack", name, packDifference(old, now)),
      ),
    ];
  });
  const ofLeagues = pairs(before.leagues, after.leagues).flatMap(([name, was, is]): Change[] => {
    const difference = leagueDifference(was, is);
    return difference === null ? [] : [{ game: null, kind: "league", name, ...difference }];
  });
  return [...ofGames, ...ofLeagues];
}

function pairs<Value>(
  before: ReadonlyMap<string, Value> = new Map(),
  after: ReadonlyMap<string, Value> = new Map(),
): [string, Value | undefined, Value | undefined][] {
  return [...new Set([...after.keys(), ...before.keys()])].map((name) => [
    name,
    before.get(name),
    after.get(name),
  ]);
}

const RETIRED: Difference = {
  change: "retired",
  newBoards: false,
  detail: "It is no longer offered. What has begun is played to its end, and its boards stay readable.",
};

function changedKeys<Value>(was: Value, is: Value, keys: readonly (keyof Value & string)[]): string[] {
  const changed = keys.filter((key) => !sameJson(was[key], is[key]));
  return [...new Set(changed.map((key) => (key === "titles" ? "title" : key)))];
}

function settingsChanged(keys: readonly string[]): string[] {
  return keys.length === 0 ? [] : [`Changed: ${keys.join(", ")}.`];
}

function changed(sentences: readonly string[], newBoards = false): Difference | null {
  return sentences.length === 0 ? null : { change: "changed", newBoards, detail: sentences.join(" ") };
}

function gameDifference(was: OfferedGame | undefined, is: OfferedGame | undefined): Difference | null {
  if (is === undefined) return RETIRED;
  if (was === undefined) return { change: "added", newBoards: false, detail: "It is offered." };
  return changed(settingsChanged(changedKeys(was, is, ["title", "titles", "defaultPreset"])));
}

function leagueDifference(was: OfferedLeague | undefined, is: OfferedLeague | undefined): Difference | null {
  if (is === undefined) return RETIRED;
  if (was === undefined) return { change: "added", newBoards: false, detail: "It is offered." };
  const keys = changedKeys(was, is, Object.keys({ ...was, ...is }) as (keyof OfferedLeague)[]);
  if (keys.length === 0) return null;
  return changed([...settingsChanged(keys), "A period that somebody has joined keeps its terms."]);
}

function presetDifference(
  was: Variant | undefined,
  is: Variant | undefined,
  earlier: readonly Variant[],
): Difference | null {
  if (is === undefined) return RETIRED;
  const keys = was ? changedKeys(was, is, ["title", "titles", "config", "rankedSeconds", "boosters"]) : [];
  if (was?.edition === is.edition) return changed(settingsChanged(keys));
  const returns = earlier.some(({ game, preset }) => game === is.game && preset === is.preset);
  const sentences = [
    ...settingsChanged(keys),
    editionSentence(is, returns),
    ...(was?.rankedSeconds ? [`The boards of edition ${was.edition} stay readable.`] : []),
    ...(is.bands && !returns ? [bandsSentence(is.bands)] : []),
  ];
  const newBoards = !returns && is.rankedSeconds !== null;
  return { change: was ? "changed" : "added", newBoards, detail: sentences.join(" ") };
}

function editionSentence({ edition, rankedSeconds }: Variant, returns: boolean): string {
  if (rankedSeconds === null) return "It is for practice only.";
  return returns
    ? `Edition ${edition} is in force again, with its boards and ratings.`
    : `Edition ${edition} starts with new boards, ratings and deals.`;
}

function bandsSentence({ by, ranked }: Bands): string {
  const span = ({ from, to }: Band): string => (from === to ? `${from}` : `${from} to ${to}`);
  return by === "par"
    ? `Its ranked deals have a par of ${span(ranked)}.`
    : `A simulated player wins ${span(ranked)}% of its games on a ranked deal.`;
}

function levels(count: number): string {
  return count === 1 ? "1 level" : `${count} levels`;
}

function packDifference(was: Pack | undefined, is: Pack | undefined): Difference | null {
  if (is === undefined) return RETIRED;
  if (was === undefined)
    return {
      change: "added",
      newBoards: true,
      detail: `It has ${levels(is.levels.length)}, proven winnable.`,
    };
  const earlier = new Map(was.levels.map((level) => [level.id, level]));
  const kept = is.levels.flatMap((level) =>
    earlier.has(level.id) ? [[earlier.get(level.id)!, level] as const] : [],
  );
  const moved = kept.filter(([old, now]) => old.number !== now.number);
  const counts = {
    "New, or played differently, with new boards": is.levels.length - kept.length,
    "Gone, with boards that stay readable": was.levels.length - kept.length,
    "Renumbered, with players' progress kept": moved.length,
    "With other star thresholds": kept.filter(([old, now]) => !sameJson(old.stars, now.stars)).length,
    Retitled: kept.filter(
      ([old, now]) => old.number === now.number && changedKeys(old, now, ["title", "titles"]).length > 0,
    ).length,
  };
  const keys = changedKeys(was, is, [
    "title",
    "titles",
    "unlock",
    "requires",
    "hints",
    "boosters",
    "offline",
  ]);
  const sentences = Object.entries(counts).flatMap(([what, count]) =>
    count > 0 ? [`${what}: ${levels(count)}.`] : [],
  );
  return changed([...settingsChanged(keys), ...sentences], kept.length < is.levels.length);
}
