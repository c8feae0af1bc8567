import { FairdealError } from "fairdeal-client";
import type { GameInfo, GameList } from "fairdeal-client";
import type { Pace } from "../design/live.ts";
import { localTitle, t } from "../language/text.ts";
import { SERVER_URL } from "../shell/router.ts";
import { withStorage } from "../shell/storage.ts";
import { entryOf, GAMES, loadEntry } from "./registry.ts";
import type { GameEntry } from "./table.ts";

/** A game that the server offers, with its table. Its titles are in the player's language. */
export type OfferedGame = GameEntry & Omit<GameInfo, "name">;

/** Every open page asks, and publications are rare. */
export const OFFER_PACE: Pace = { everyMs: 15_000 };
const TIMEOUT_MS = 5000;
const KEPT_KEY = `fairdeal.offer:${new URL(SERVER_URL).pathname}`;

let latest: { text: string; games: readonly OfferedGame[] } | undefined;

/** Not through a client, since a look at the home page makes no account. Null if the server does not answer. */
async function fetchOffer(): Promise<string | null> {
  const exchange = new AbortController();
  const timer = setTimeout(() => exchange.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(new URL("v1/games", SERVER_URL), { signal: exchange.signal });
    // A network's sign-in page answers too.
    return response.ok ? JSON.stringify(await response.json()) : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** What the server offers, or through an outage what it last did. The same offer gives the same objects. */
export async function readOffer(): Promise<readonly OfferedGame[]> {
  const text = (await fetchOffer()) ?? latest?.text ?? withStorage((storage) => storage.getItem(KEPT_KEY));
  if (text === null) throw new FairdealError("network.unreachable", "The games could not be listed.");
  if (text === latest?.text) return latest.games;
  const titled = <Each extends Pick<GameInfo, "title" | "titles">>(each: Each): Each => ({
    ...each,
    title: localTitle(each),
  });
  const list = JSON.parse(text) as GameList;
  const games = await Promise.all(
    list.games.map(async ({ name, ...info }) => ({
      ...(await loadEntry(name)),
      ...titled(info),
      presets: info.presets.map(titled),
      packs: info.packs.map(titled),
    })),
  );
  // A catalogue gives the order. Without one, a studio's own games come first.
  const place = (game: GameEntry): number => GAMES.findIndex(({ name }) => name === game.name);
  latest = { text, games: list.revision > 0 ? games : games.toSorted((a, b) => place(a) - place(b)) };
  withStorage((storage) => storage.setItem(KEPT_KEY, text));
  return latest.games;
}

/** As last read. */
export function knownOffer(): readonly OfferedGame[] {
  return latest?.games ?? [];
}

/** Any game, offered or not. */
export function findGame(name: string): GameEntry {
  return knownOffer().find((game) => game.name === name) ?? entryOf(name);
}

/** A game with nothing on offer. */
export function retiredGame(name: string): OfferedGame {
  return {
    ...entryOf(name),
    titles: {},
    rulesVersion: 0,
    defaultPreset: null,
    presets: [],
    packs: [],
    ladder: [],
    levels: [],
  };
}

export interface Variant {
  readonly game: string;
  readonly preset: string;
  readonly edition?: number | undefined;
  readonly pack?: string | null | undefined;
}

/** The title of a preset or a pack. One that is no longer offered goes by its stored name. */
export function variantTitle(
  games: readonly OfferedGame[],
  { game, preset, edition, pack }: Variant,
): string {
  const offered = games.find(({ name }) => name === game);
  if (pack) return offered?.packs.find(({ name }) => name === pack)?.title ?? pack;
  const inForce = offered?.presets.find(({ name }) => name === preset);
  const title = inForce?.title ?? preset;
  return edition === undefined || edition === (inForce?.edition ?? 1) ? title : editionTitle(title, edition);
}

export function editionTitle(title: string, edition: number): string {
  return t("{title} (edition {edition})", { title, edition });
}
