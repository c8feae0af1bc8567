import type { Game } from "../../../shared/contract/game.ts";
import type { Bands } from "../../../shared/grading/bands.ts";
import type { StarMoves } from "../../../shared/grading/rate-level.ts";
import type {
  GameEntry,
  LeagueEntry,
  LevelInfo,
  LevelLabels,
  PackEntry,
  PresetEntry,
  Title,
} from "../../../shared/protocol/catalogue.ts";
import { offeredLeagues, ownVariants, titled, variantOf } from "./offer.ts";
import type { Offer, OfferedGame, Pack, PackLevel, PresetTerms, Variant } from "./offer.ts";

/** A document in which each preset and each level is of some later form. */
export interface DocumentOf<Preset, Level> {
  readonly games: Record<string, GameOf<Preset, Level>>;
  readonly leagues?: Record<string, LeagueEntry> | undefined;
}

export interface GameOf<Preset, Level> extends Omit<GameEntry, "presets" | "packs"> {
  readonly presets?: Record<string, Preset> | undefined;
  readonly packs?: Record<string, Omit<PackEntry, "levels"> & { levels: Level[] }> | undefined;
}

/** What proving a level has shown. Its stars are those that it gets if it gives none of its own. */
export interface LevelFacts extends Pick<LevelInfo, "par" | "winRate" | "stars" | "timeLimitSeconds"> {
  /** In place of `stars` in an offline pack, since no time from a device is trusted. */
  readonly starMoves: StarMoves;
  /** What a pack's review compares. */
  readonly traits: { identity: string; hasHiddenPieces: boolean; games: number; trivial: boolean };
}

export interface OutlinedLevel {
  readonly id: string;
  readonly content: string;
  readonly labels: LevelLabels;
  readonly facts: LevelFacts;
}

type OutlinedPreset = PresetEntry & { readonly edition: number };

/** A revision as it is stored: the document, with each preset's edition, and with its levels kept apart. */
export type Outline = DocumentOf<OutlinedPreset, OutlinedLevel>;

export interface StoredEdition extends PresetTerms {
  readonly game: string;
  readonly name: string;
  readonly edition: number;
  /** As it was first published. */
  readonly title: Title;
  readonly bands: Bands | null;
}

export function outlineOfNothingPublished(games: readonly Game[]): Outline {
  return { games: Object.fromEntries(games.map(({ name }) => [name, {}])) };
}

/** A node leaves out a game that it does not have, as during an upgrade. */
export function offerOf(
  games: readonly Game[],
  revision: number,
  outline: Outline,
  stored: readonly StoredEdition[],
): Offer {
  const editions = games.flatMap((game) => editionsOf(game, stored));
  const offered = Object.entries(outline.games).flatMap(([name, entry]) => {
    const game = games.find((each) => each.name === name);
    return game === undefined ? [] : [[name, offeredGame(game, entry, editions)] as const];
  });
  return { revision, games: new Map(offered), editions, leagues: offeredLeagues(outline.leagues) };
}

function editionsOf(game: Game, stored: readonly StoredEdition[]): Variant[] {
  const published = stored
    .filter((each) => each.game === game.name)
    .map((each) => ({ ...variantOf(game, each.name, each.edition, each.title, each), bands: each.bands }));
  // A release may bring a preset whose name a studio has used already.
  const own = ownVariants(game).filter(({ preset }) => !published.some((each) => each.preset === preset));
  return [...own, ...published];
}

function offeredGame(game: Game, entry: Outline["games"][string], editions: readonly Variant[]): OfferedGame {
  const listed: [string, OutlinedPreset][] = entry.presets
    ? Object.entries(entry.presets)
    : Object.keys(game.presets).map((name) => [name, { edition: 1 }]);
  const presets = new Map<string, Variant>();
  for (const [name, { edition, title }] of listed) {
    const variant = editions.find(
      (each) => each.game === game && each.name === name && each.edition === edition,
    );
    if (variant) presets.set(name, { ...variant, ...titled(title ?? usualTitle(game, name)) });
  }
  const candidates = [entry.defaultPreset, game.defaultPreset, ...presets.keys()];
  const packs = Object.entries(entry.packs ?? {}).map(
    ([name, { title = name, requires = null, levels, ...settings }]): [string, Pack] => [
      name,
      { ...settings, game, name, ...titled(title), requires, levels: numbered(levels, settings.offline) },
    ],
  );
  return {
    game,
    ...titled(entry.title ?? game.title),
    defaultPreset: candidates.find((name) => name !== undefined && presets.has(name)) ?? null,
    presets,
    packs: new Map(packs),
  };
}

export function usualTitle(game: Game, preset: string): string {
  return Object.hasOwn(game.presets, preset) ? game.presets[preset]!.title : preset;
}

function numbered(levels: readonly OutlinedLevel[], offline: boolean): PackLevel[] {
  const seen = new Map<string, number>();
  return levels.map(({ id, content, labels, facts: { traits: _traits, starMoves, ...facts } }, index) => {
    const repeat = (seen.get(id) ?? 0) + 1;
    seen.set(id, repeat);
    return {
      number: index + 1,
      id: repeat === 1 ? id : `${id}-${repeat}`,
      content,
      ...titled(labels.title ?? `Level ${index + 1}`),
      ...facts,
      stars: labels.stars ?? (offline ? { by: "moves", ...starMoves } : facts.stars),
    };
  });
}
