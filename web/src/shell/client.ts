import { connect, FairdealError } from "fairdeal-client";
import type { Client } from "fairdeal-client";

/** The server is wherever the page came from, path prefix included. */
const SERVER_URL = new URL(".", location.href).href;
/** Two servers under different paths of one host share a storage. */
const TOKEN_KEY = `fairdeal.token:${new URL(SERVER_URL).pathname}`;

let connecting: Promise<Client> | undefined;

/** Fires `signed-out` when the stored token is no longer valid, and a new guest takes its place. */
export const clientEvents = new EventTarget();

/** The page's one client. The first call makes a guest, so a visitor who only looks leaves no account. */
export function getClient(): Promise<Client> {
  connecting ??= open().catch((error: unknown) => {
    connecting = undefined;
    throw error;
  });
  return connecting;
}

async function open(): Promise<Client> {
  const token = withStorage((storage) => storage.getItem(TOKEN_KEY)) ?? undefined;
  const client = await connect(SERVER_URL, { token }).catch(async (error: unknown) => {
    // An outage must not cost a guest their account: only a refusal of the token does.
    if (token === undefined || !(error instanceof FairdealError) || error.status !== 401) throw error;
    const guest = await connect(SERVER_URL);
    clientEvents.dispatchEvent(new Event("signed-out"));
    return guest;
  });
  withStorage((storage) => storage.setItem(TOKEN_KEY, client.token));
  return client;
}

/** A browser that blocks storage throws on any use of it. There, the guest lasts as long as the page. */
function withStorage<Value>(use: (storage: Storage) => Value): Value | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
