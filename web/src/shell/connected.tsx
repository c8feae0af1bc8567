import { FairdealError } from "fairdeal-client";
import type { Client, GameInfo } from "fairdeal-client";
import { createContext } from "preact";
import type { ComponentChildren, JSX } from "preact";
import { useContext } from "preact/hooks";
import { useLive } from "../design/live.ts";
import type { Pace } from "../design/live.ts";
import { Loaded, useLoad } from "../design/load.tsx";
import type { Load } from "../design/load.tsx";
import { GAMES } from "../games/registry.ts";
import type { GameEntry } from "../games/table.ts";
import { localTitle, t } from "../language/text.ts";
import { clientEvents, getClient, isRefusedToken, reconnect, refreshPlayer } from "./client.ts";
import { useEventCount } from "./events.ts";

/** A game that the server offers and the site has a table for. */
export type OfferedGame = GameEntry & Omit<GameInfo, "name">;

export interface Connection {
  readonly client: Client;
  readonly games: readonly OfferedGame[];
}

const Current = createContext<Connection | null>(null);

export async function openConnection(signal: AbortSignal): Promise<Connection> {
  const client = await getClient();
  const offered = await client.practice.games({ signal });
  const games = GAMES.flatMap((entry) =>
    offered
      .filter(({ name }) => name === entry.name)
      .map((info) => ({
        ...info,
        ...entry,
        title: localTitle(info),
        presets: info.presets.map((preset) => ({ ...preset, title: localTitle(preset) })),
      })),
  );
  return { client, games };
}

/** Shows its page once there is a client and the server has listed its games. */
export function Connected({ children }: { children: ComponentChildren }): JSX.Element {
  const load = useLoad(openConnection, [useEventCount(clientEvents, "replaced")]);
  return (
    <Loaded load={load} waiting={t("Connecting")}>
      {(connection) => <Current.Provider value={connection}>{children}</Current.Provider>}
    </Loaded>
  );
}

export function useConnection(): Connection {
  return useContext(Current)!;
}

/** `useLive` with the client. If this device has been signed out meanwhile, the site starts afresh. */
export function useRead<Value>(
  read: (client: Client, options: { signal: AbortSignal }) => Promise<Value>,
  inputs: readonly unknown[],
  pace?: Pace<Value>,
): Load<Value> {
  const { client } = useConnection();
  return useLive((signal) => read(client, { signal }).catch(noticeSignOut), inputs, pace);
}

export function noticeSignOut(error: unknown): never {
  if (isRefusedToken(error)) reconnect();
  // Should this fail, the next refusal asks again.
  if (error instanceof FairdealError && error.code === "auth.banned") refreshPlayer().catch(() => {});
  throw error;
}

/** Such as `Klondike · Draw one`. A game that is no longer offered goes by its stored names. */
export function titleOf(games: readonly OfferedGame[], of: { game: string; preset: string }): string {
  const game = games.find(({ name }) => name === of.game);
  const preset = game?.presets.find(({ name }) => name === of.preset);
  return `${game?.title ?? of.game} · ${preset?.title ?? of.preset}`;
}
