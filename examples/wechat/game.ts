import { klondikeRules } from "fairdeal-client/games";
import { connect } from "fairdeal-client/thin";
import type { Client } from "fairdeal-client/thin";
import { storage, transport } from "./host.ts";

/** Signs in as the player of the last launch, or as a new guest. */
export async function signIn(url: string): Promise<Client> {
  const token = storage.getItem("token") ?? undefined;
  const client = await connect(url, { token, games: [klondikeRules], transport, storage });
  storage.setItem("token", client.token);
  return client;
}
