import { connect, connectOffline, FairdealError } from "fairdeal-client";
import type { Client, SignInOptions } from "fairdeal-client";
import { isOutage } from "../design/live.ts";
import { SERVER_URL } from "./router.ts";
import { keepSiteCopy } from "./site-copy.ts";
import { withStorage } from "./storage.ts";

/** Two servers under different paths of one host share a storage. */
const TOKEN_KEY = `fairdeal.token:${new URL(SERVER_URL).pathname}`;
const RECOVERY_KEY = `${TOKEN_KEY}:recovering`;
const TERMS = {
  /** Where moves wait out a lost connection, even through a reload. */
  storage: withStorage((allowed) => allowed) ?? undefined,
  evenIfBanned: true,
};

let connecting: Promise<Client> | undefined;

/**
 * `player`: the player has arrived, left, or been renamed or banned.
 * `replaced`: `getClient` now gives another client.
 * `signed-out`: the stored token is no longer valid, and a new guest takes its place.
 */
export const clientEvents = new EventTarget();

addEventListener("storage", ({ key }) => key === TOKEN_KEY && reconnect());
// The SDK tries again by itself, but less and less often.
addEventListener("online", () => {
  connecting?.then(({ offline }) => (offline.pending > 0 ? offline.upload() : undefined)).catch(() => {});
});

/** The page's one client. The first call makes a guest, so a look at the home page leaves no account. */
export function getClient(): Promise<Client> {
  connecting ??= open().catch((error: unknown) => {
    connecting = undefined;
    throw error;
  });
  return connecting;
}

/** Whether `getClient` would find a player, and not make one. */
export function hasPlayer(): boolean {
  return connecting !== undefined || storedToken() !== undefined;
}

/** Call it after anything that changes the player's token or name. */
export function remember(client: Client): void {
  withStorage((storage) => storage.setItem(TOKEN_KEY, client.token));
  clientEvents.dispatchEvent(new Event("player"));
}

/** Catches up with what an operator has done to the player. */
export async function refreshPlayer(): Promise<void> {
  const { account } = await getClient();
  const { player, ban } = account;
  const latest = await account.status();
  if (latest.player.name !== player.name || latest.ban?.at !== ban?.at)
    clientEvents.dispatchEvent(new Event("player"));
}

/** A failure leaves the present player in place. */
export async function signIn(options: Pick<SignInOptions, "signIn" | "recover">): Promise<Client> {
  const idempotencyKey = options.recover && recoveryKey();
  const client = await connect(SERVER_URL, { ...options, ...TERMS, idempotencyKey });
  withStorage((storage) => storage.removeItem(RECOVERY_KEY));
  connecting = Promise.resolve(client);
  remember(client);
  return client;
}

export function signOut(): void {
  withStorage((storage) => storage.removeItem(TOKEN_KEY));
  connecting = undefined;
  clientEvents.dispatchEvent(new Event("player"));
}

/** Starts again from the stored token, which another tab may have changed. A game in progress goes on. */
export function reconnect(): void {
  connecting = undefined;
  for (const name of ["replaced", "player"]) clientEvents.dispatchEvent(new Event(name));
}

export function isRefusedToken(error: unknown): boolean {
  return error instanceof FairdealError && error.status === 401;
}

async function open(): Promise<Client> {
  const token = storedToken();
  const client = await connect(SERVER_URL, { token, ...TERMS }).catch(async (error: unknown) => {
    if (token !== undefined && isOutage(error)) return fromDevice(token, error);
    // An outage must not cost a guest their account: only a refusal of the token does.
    if (token === undefined || !isRefusedToken(error)) throw error;
    const guest = await connect(SERVER_URL, TERMS);
    clientEvents.dispatchEvent(new Event("signed-out"));
    return guest;
  });
  remember(client);
  // The copy that is there serves until this succeeds.
  if (client.offline.packs().length > 0) keepSiteCopy().catch(() => {});
  return client;
}

/** A player who has downloaded a pack can start with no connection. */
function fromDevice(token: string, outage: unknown): Client {
  try {
    return connectOffline(SERVER_URL, { token, ...TERMS });
  } catch {
    throw outage;
  }
}

/** It outlasts a reload, since a recovery whose reply was lost has spent the only code that the player has. */
function recoveryKey(): string | undefined {
  const key = withStorage((storage) => {
    storage.setItem(
      RECOVERY_KEY,
      storage.getItem(RECOVERY_KEY) ?? crypto.getRandomValues(new Uint32Array(4)).join("-"),
    );
    return storage.getItem(RECOVERY_KEY);
  });
  return key ?? undefined;
}

function storedToken(): string | undefined {
  return withStorage((storage) => storage.getItem(TOKEN_KEY)) ?? undefined;
}
