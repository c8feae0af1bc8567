import type { Profile } from "../../shared/protocol/accounts.ts";
import type { PackSummary } from "../../shared/protocol/catalogue.ts";
import type { OfflineLevel } from "../../shared/protocol/offline.ts";
import type { Result } from "../../shared/protocol/sessions.ts";
import { FairdealError } from "./error.ts";
import type { ActionStorage } from "./kept-actions.ts";

export interface StoredPack extends PackSummary {
  readonly rulesVersion: number;
  readonly levels: readonly OfflineLevel[];
}

/** What the server is known to have of a player's progress in a pack. */
export interface KnownProgress {
  readonly unlocked: boolean;
  readonly wins: Readonly<Record<string, { readonly stars: number; readonly score: number | null }>>;
}

/** It has its own copy of its level, so that it outlasts a new download. */
export interface StoredGame {
  readonly id: string;
  readonly game: string;
  readonly pack: string;
  readonly rulesVersion: number;
  readonly level: OfflineLevel;
  readonly startedAt: number;
  readonly holder: string;
  readonly actions: readonly { readonly type: string }[];
  readonly result: Result | null;
}

/** A game that the server does not have yet. */
export interface ListedGame extends Pick<StoredGame, "id" | "game" | "pack"> {
  readonly levelId: string;
  /** Null while it is open. */
  readonly stars: number | null;
  /** Whether the server has turned it away for now, so that it does not count until that changes. */
  readonly deferred?: boolean;
}

interface Items {
  packs: { readonly game: string; readonly pack: string }[];
  games: ListedGame[];
  [key: `pack/${string}`]: StoredPack;
  [key: `progress/${string}`]: KnownProgress;
  [key: `game/${string}`]: StoredGame;
}

/** One player's packs and games. Each is read afresh, since another tab may share the storage. */
export class OfflineStore {
  readonly #storage: ActionStorage;
  readonly #prefix: string;
  /** What a full storage would not take. It lasts as long as the client, and can still be uploaded. */
  readonly #overflow = new Map<string, unknown>();

  constructor(storage: ActionStorage, playerId: string) {
    this.#storage = storage;
    this.#prefix = `fairdeal.offline:${playerId}:`;
  }

  get games(): ListedGame[] {
    return this.read("games") ?? [];
  }

  read<Key extends keyof Items>(key: Key): Items[Key] | null {
    return (this.#overflow.get(key) ?? readJson(this.#storage, this.#prefix + key)) as Items[Key] | null;
  }

  /** Throws if the storage is full. */
  store<Key extends keyof Items>(key: Key, value: Items[Key]): void {
    try {
      this.#storage.setItem(this.#prefix + key, JSON.stringify(value));
      this.#overflow.delete(key);
    } catch (cause) {
      throw new FairdealError("client.storage_full", "This device's storage has no room for it.", { cause });
    }
  }

  /** Goes on from memory if the storage is full. */
  keep<Key extends keyof Items>(key: Key, value: Items[Key]): void {
    try {
      this.store(key, value);
    } catch {
      this.#overflow.set(key, value);
    }
  }

  remove(key: keyof Items): void {
    this.#overflow.delete(key);
    this.#storage.removeItem(this.#prefix + key);
  }

  /** Changes a game's line in the list, or with null forgets the game. */
  relist(id: string, changes: Partial<ListedGame> | null): void {
    this.keep(
      "games",
      this.games.flatMap((game) => (game.id !== id ? game : changes ? { ...game, ...changes } : [])),
    );
    if (changes === null) this.remove(`game/${id}`);
  }
}

function readJson(storage: ActionStorage, key: string): unknown {
  try {
    return JSON.parse(storage.getItem(key) || "null");
  } catch {
    return null;
  }
}

const playerKey = (url: string): string => `fairdeal.offline.player:${url}`;

/** The last player of a server on this device, once anybody has downloaded a pack from it. */
export function lastPlayer(storage: ActionStorage, url: string): Profile | null {
  return readJson(storage, playerKey(url)) as Profile | null;
}

export function rememberPlayer(storage: ActionStorage, url: string, player: Profile): void {
  try {
    storage.setItem(playerKey(url), JSON.stringify(player));
  } catch {
    // Better nobody than the player before.
    storage.removeItem(playerKey(url));
  }
}
