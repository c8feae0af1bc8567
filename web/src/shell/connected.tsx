import { FairdealError } from "fairdeal-client";
import type { Client } from "fairdeal-client";
import { createContext } from "preact";
import type { ComponentChildren, JSX } from "preact";
import { useContext } from "preact/hooks";
import { useLive } from "../design/live.ts";
import type { Pace } from "../design/live.ts";
import { Loaded, useLoad } from "../design/load.tsx";
import type { Load } from "../design/load.tsx";
import { findGame, OFFER_PACE, readOffer, variantTitle } from "../games/offer.ts";
import type { OfferedGame, Variant } from "../games/offer.ts";
import { t } from "../language/text.ts";
import { clientEvents, getClient, isRefusedToken, reconnect, refreshPlayer } from "./client.ts";
import { useEventCount } from "./events.ts";

export type { OfferedGame };

export interface Connection {
  readonly client: Client;
  readonly games: readonly OfferedGame[];
}

const Current = createContext<Connection | null>(null);

/** Shows its page once there is a client and the server has listed its games, and follows a publication. */
export function Connected({ children }: { children: ComponentChildren }): JSX.Element {
  const player = useLoad(getClient, [useEventCount(clientEvents, "replaced")]);
  const offer = useLive(readOffer, [player.state === "failed"], OFFER_PACE);
  return (
    <Loaded load={player} waiting={t("Connecting")}>
      {(client) => (
        <Loaded load={offer} waiting={t("Connecting")}>
          {(games) => <Current.Provider value={{ client, games }}>{children}</Current.Provider>}
        </Loaded>
      )}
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
export function titleOf(games: readonly OfferedGame[], of: Variant): string {
  return `${findGame(of.game).title} · ${variantTitle(games, of)}`;
}
