import type { Game } from "../contract/game.ts";
import { isJsonObject } from "./json.ts";
import { hasTooManyKeys, keysOf, looseKey } from "./keys.ts";
import { levelFromText, schemasOf, tidyLevel } from "./level.ts";
import type { Parsed } from "./parse.ts";
import { namesGame } from "./read-level.ts";
import { misspeltKey } from "./unread-keys.ts";

function markersOf({ level: { marker, shorthand, aliases = {} } }: Game): string[] {
  const markers = shorthand === undefined ? [marker] : [marker, shorthand];
  return [...markers, ...Object.keys(aliases).filter((alias) => markers.includes(aliases[alias]!))];
}

/** A game that takes the level fits better than any that refuses it. Then the more keys it reads, the better. */
function fit(game: Game, data: object): number {
  const known = [...schemasOf(game.level).flatMap(keysOf), ...Object.keys(game.level.aliases ?? {})].map(
    looseKey,
  );
  const keys = Object.keys(data);
  const share = keys.filter((key) => known.includes(looseKey(key))).length / keys.length;
  return Number(tidyLevel(game, data).ok) + share;
}

function candidatesFor(data: unknown, games: readonly Game[]): Game[] {
  if (typeof data === "string") return games.filter((game) => levelFromText(game, data) !== null);
  if (!isJsonObject(data) || hasTooManyKeys(data)) return [];
  const keys = Object.keys(data);
  const stated = keys.find((key) => looseKey(key) === "game");
  const named = games.filter((game) => stated !== undefined && namesGame(data[stated], game));
  if (named.length > 0) return named;
  // A misspelt marker counts, so that the game's own reader gets to name the slip.
  const marked = games.filter((game) => keys.some((key) => misspeltKey(key, markersOf(game)) !== undefined));
  if (marked.length < 2) return marked;
  const fits = marked.map((game) => fit(game, data));
  return marked.filter((_, index) => fits[index] === Math.max(...fits));
}

/** The game of a level, where no pack or option says it: the one that its `game` names, or that its keys fit best. */
export function identifyGame(data: unknown, games: readonly Game[]): Parsed<Game> {
  const [game, ...others] = candidatesFor(data, games);
  if (game === undefined) {
    const markers = games.map(({ level, name }) => `"${level.marker}" (${name})`).join(", ");
    return { ok: false, message: `is not a level: expected a JSON object with one of ${markers}` };
  }
  if (others.length === 0) return { ok: true, value: game };
  const names = [game, ...others].map(({ name }) => name).join(" and ");
  return {
    ok: false,
    message: `fits ${names} equally well; say which, with --game or with "game" in the level`,
  };
}
