import type { Game } from "../../../shared/contract/game.ts";
import type { Bands } from "../../../shared/grading/bands.ts";
import { leagueEntrySchema } from "../../../shared/protocol/catalogue.ts";
import type {
  BoosterAllowance,
  LeagueEntry,
  LevelInfo,
  PackSummary,
  Title,
} from "../../../shared/protocol/catalogue.ts";
import type { LeagueTerms } from "../../../shared/protocol/leagues.ts";
import { editionKey } from "./edition-key.ts";

export type Titled = Pick<PackSummary, "title" | "titles">;

/** How a preset plays. A change to any of it makes a new edition. */
export interface PresetTerms {
  readonly config: unknown;
  /** The time limit of competitive play, or null for practice only. */
  readonly rankedSeconds: number | null;
  readonly boosters: BoosterAllowance;
}

/** A game and one edition of one of its presets: what boards, ratings and the deal pool are kept by. */
export interface Variant extends PresetTerms, Titled {
  readonly game: Game;
  /** The edition's key, which is what tables store. */
  readonly preset: string;
  readonly name: string;
  readonly edition: number;
  /** Null for a game's own preset, whose bands the dealer finds, and for one that is for practice only. */
  readonly bands: Bands | null;
}

export interface PackLevel extends LevelInfo {
  /** What the level itself is stored under. It is the `id`, except where a pack repeats a level. */
  readonly content: string;
}

export interface Pack extends Omit<PackSummary, "levelCount"> {
  readonly game: Game;
  readonly levels: readonly PackLevel[];
}

export interface OfferedGame extends Titled {
  readonly game: Game;
  /** Null for a game that is offered with packs alone. */
  readonly defaultPreset: string | null;
  readonly presets: ReadonlyMap<string, Variant>;
  readonly packs: ReadonlyMap<string, Pack>;
}

/** What is left out follows the server's settings. */
export type OfferedLeague = LeagueTerms & Pick<LeagueEntry, "schedule" | "timeZone" | "reviewHours">;

/** One revision of the catalogue, as a node holds it. It never changes. */
export interface Offer {
  /** 0 until something is published. */
  readonly revision: number;
  readonly games: ReadonlyMap<string, OfferedGame>;
  /** Every edition of every preset that this server has had, in force or not, earliest first. */
  readonly editions: readonly Variant[];
  readonly leagues: ReadonlyMap<string, OfferedLeague>;
}

export function titled(title: Title): Titled {
  if (typeof title === "string") return { title, titles: {} };
  return { title: title.en ?? Object.values(title)[0]!, titles: title };
}

export function variantOf(
  game: Game,
  name: string,
  edition: number,
  title: Title,
  terms: PresetTerms,
): Variant {
  const { config, rankedSeconds, boosters } = terms;
  const preset = editionKey(name, edition);
  return { game, preset, name, edition, ...titled(title), config, rankedSeconds, boosters, bands: null };
}

/** The presets that come with a game are the first editions of their names. */
export function ownVariants(game: Game): Variant[] {
  return Object.entries(game.presets).map(([name, preset]) =>
    variantOf(game, name, 1, preset.title, { ...preset, boosters: {} }),
  );
}

const BUILT_IN_LEAGUES = { weekly: leagueEntrySchema.parse({ title: "Weekly league" }) };

/** More rise than fall, so that the upper tiers fill. */
export function zonesOf({ cohortSize, promote, demote }: LeagueEntry): { promote: number; demote: number } {
  return {
    promote: promote ?? Math.ceil((cohortSize * 7) / 30),
    demote: demote ?? Math.round((cohortSize * 5) / 30),
  };
}

export function offeredLeagues(
  entries: Readonly<Record<string, LeagueEntry>> = BUILT_IN_LEAGUES,
): Map<string, OfferedLeague> {
  const leagues = Object.entries(entries).map(([name, entry]): OfferedLeague => {
    const tiers = entry.tiers.map((tier) => ({ name: tier.name, ...titled(tier.title ?? tier.name) }));
    const { title = name, games = null } = entry;
    return { ...entry, name, ...titled(title), tiers, games, ...zonesOf(entry) };
  });
  return new Map(leagues.map((league) => [league.name, league]));
}

/** What a server offers while nothing is published. */
export function defaultOffer(games: readonly Game[]): Offer {
  const offered = games.map((game): OfferedGame => {
    const presets = new Map(ownVariants(game).map((variant) => [variant.name, variant]));
    return { game, ...titled(game.title), defaultPreset: game.defaultPreset, presets, packs: new Map() };
  });
  return {
    revision: 0,
    games: new Map(offered.map((each) => [each.game.name, each])),
    editions: offered.flatMap(({ presets }) => [...presets.values()]),
    leagues: offeredLeagues(),
  };
}
