import canonicalize from "canonicalize";
import type { Game } from "../../../shared/contract/game.ts";
import { faultAt, faultWithin } from "../../../shared/levels/catalogue-keys.ts";
import type { Path } from "../../../shared/levels/catalogue-keys.ts";
import { isJsonObject } from "../../../shared/levels/json.ts";
import { keysOf, looseKey, respellKeys } from "../../../shared/levels/keys.ts";
import { namesGame } from "../../../shared/levels/read-level.ts";
import type { BoosterAllowance, CatalogueFault, PresetEntry } from "../../../shared/protocol/catalogue.ts";
import { boosterNamesOf } from "../../../shared/session/boosters.ts";
import type { PresetTerms } from "../catalogue/offer.ts";
import type { DocumentOf, GameOf } from "../catalogue/outline.ts";
import { faultsOf, inEnglish, unknownName } from "./faults.ts";
import { settleLeague } from "./leagues.ts";

export interface SettledPreset {
  readonly entry: PresetEntry;
  readonly terms: PresetTerms;
}

/** For a game whose own presets are all for practice. */
const USUAL_RANKED_SECONDS = 600;
const MAX_STARS_PER_LEVEL = 3;

/** Checks a document against the games that this server has, and fills in what its presets leave out. */
export function settleTerms<Level>(
  games: readonly Game[],
  document: DocumentOf<PresetEntry, Level>,
  now: number,
  faults: CatalogueFault[],
): DocumentOf<SettledPreset, Level> {
  const names = games.map(({ name }) => name);
  const settled = new Map<string, GameOf<SettledPreset, Level>>();
  for (const [name, entry] of Object.entries(document.games)) {
    const game = games.find((each) => each.name === name) ?? games.find((each) => namesGame(name, each));
    if (game === undefined) faults.push(faultAt(["games", name], unknownName("game", name, names)));
    else if (settled.has(game.name))
      faults.push(faultAt(["games", name], "is given twice, in different spellings"));
    else settled.set(game.name, settleGame(game, entry, faults));
  }
  const offered = new Map(
    games
      .filter(({ name }) => settled.has(name))
      .map((game) => [game, Object.keys(settled.get(game.name)!.presets ?? game.presets)]),
  );
  const leagues = Object.entries(document.leagues ?? {}).map(
    ([name, entry]) => [name, settleLeague(name, entry, offered, now, faults)] as const,
  );
  return { games: Object.fromEntries(settled), leagues: document.leagues && Object.fromEntries(leagues) };
}

function settleGame<Level>(
  game: Game,
  entry: GameOf<PresetEntry, Level>,
  faults: CatalogueFault[],
): GameOf<SettledPreset, Level> {
  const path = ["games", game.name];
  const presetNames = Object.keys(entry.presets ?? game.presets);
  if (entry.defaultPreset !== undefined && !presetNames.includes(entry.defaultPreset))
    faults.push(faultAt([...path, "defaultPreset"], unknownName("preset", entry.defaultPreset, presetNames)));
  if (presetNames.length === 0 && Object.keys(entry.packs ?? {}).length === 0)
    faults.push(faultAt(path, "has no presets and no packs; leave the game out to stop offering it"));

  const presets = Object.entries(entry.presets ?? {}).flatMap(([name, preset]) => {
    const terms = termsOf(game, name, preset, faults);
    return terms === null ? [] : [[name, { entry: preset, terms }] as const];
  });
  const packs = Object.entries(entry.packs ?? {}).map(([name, pack]) => {
    const cause = requirementFault(entry.packs!, name);
    if (cause !== null) faults.push(faultAt([...path, "packs", name, "requires"], cause));
    const boosters = allowanceOf(game, pack.boosters, [...path, "packs", name, "boosters"], faults);
    return [name, { ...pack, boosters }] as const;
  });
  return {
    ...entry,
    presets: entry.presets && Object.fromEntries(presets),
    packs: entry.packs && Object.fromEntries(packs),
  };
}

function termsOf(game: Game, name: string, entry: PresetEntry, faults: CatalogueFault[]): PresetTerms | null {
  const path = ["games", game.name, "presets", name];
  const own = Object.hasOwn(game.presets, name) ? game.presets[name] : undefined;
  const boosters = allowanceOf(game, entry.boosters ?? {}, [...path, "boosters"], faults);
  if (own === undefined && entry.config === undefined) {
    const cause = unknownName("built-in preset", name, Object.keys(game.presets));
    faults.push(faultAt(path, `needs a "config", since ${cause}`));
    return null;
  }
  const usual = own ?? game.presets[game.defaultPreset]!;
  const config = entry.config
    ? configOf(game, usual.config, entry.config, [...path, "config"], faults)
    : usual.config;
  const usualSeconds = own ? own.rankedSeconds : (usual.rankedSeconds ?? USUAL_RANKED_SECONDS);
  const { rankedSeconds = usualSeconds } = entry;
  return config === undefined ? null : { config, rankedSeconds, boosters };
}

/** The whole config, or undefined if it has faults. */
function configOf(
  game: Game,
  usual: unknown,
  written: object,
  path: Path,
  faults: CatalogueFault[],
): unknown {
  const known = keysOf(game.configSchema);
  const spelled = respellKeys([game.configSchema], written);
  const parsed = inEnglish(game.configSchema, {
    ...(isJsonObject(usual) && usual),
    ...(spelled.value as object),
  });
  const found = [
    ...spelled.faults.map((fault) => faultWithin(path, fault)),
    // A game's own schema may drop keys in silence.
    ...spelled.unread.map((key) =>
      faultAt([...path, ...key.path], unknownName("key", String(key.path.at(-1)), key.known)),
    ),
    ...faultsOf(parsed.error?.issues ?? [], path, () => known),
  ];
  faults.push(...found);
  return found.length === 0 ? parsed.data : undefined;
}

function allowanceOf(
  game: Game,
  written: BoosterAllowance,
  path: Path,
  faults: CatalogueFault[],
): BoosterAllowance {
  const known = boosterNamesOf(game);
  const allowance = new Map<string, number>();
  for (const [name, count] of Object.entries(written)) {
    const booster = known.find((each) => looseKey(each) === looseKey(name));
    if (booster === undefined) faults.push(faultAt([...path, name], unknownName("booster", name, known)));
    else if (allowance.has(booster))
      faults.push(faultAt([...path, name], "is given twice, in different spellings"));
    else allowance.set(booster, count);
  }
  return Object.fromEntries([...allowance].filter(([, count]) => count > 0));
}

function requirementFault(
  packs: NonNullable<GameOf<PresetEntry, unknown>["packs"]>,
  name: string,
): string | null {
  const { requires } = packs[name]!;
  if (requires === undefined) return null;
  if (!Object.hasOwn(packs, requires.pack)) return unknownName("pack", requires.pack, Object.keys(packs));
  const most = packs[requires.pack]!.levels.length * MAX_STARS_PER_LEVEL;
  if ((requires.stars ?? 0) > most)
    return `asks for ${requires.stars} stars, but ${requires.pack} has ${most}`;
  const chain = new Set<string>();
  for (
    let next: string | undefined = requires.pack;
    next && !chain.has(next);
    next = packs[next]?.requires?.pack
  )
    chain.add(next);
  return chain.has(name) ? `could never be opened: ${[name, ...chain].join(" requires ")}` : null;
}

export function sameJson(a: unknown, b: unknown): boolean {
  // The first test is several times as quick, and settles most levels of a catalogue.
  return JSON.stringify(a) === JSON.stringify(b) || canonicalize(a) === canonicalize(b);
}

/** Configs are compared as today's schema reads them, which may have gained keys since one was stored. */
export function sameConfig(game: Game, a: unknown, b: unknown): boolean {
  return sameJson(game.configSchema.safeParse(a).data, game.configSchema.safeParse(b).data);
}

export function playAlike(game: Game, a: PresetTerms, b: PresetTerms): boolean {
  return (
    a.rankedSeconds === b.rankedSeconds &&
    sameJson(a.boosters, b.boosters) &&
    sameConfig(game, a.config, b.config)
  );
}
