import { Operator } from "fairdeal-client/operator";
import { OPERATOR_KEY } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";

export const use = (booster: string, more = {}) => ({ type: "booster", booster, ...more }) as const;

/** Allows boosters in each named game's default preset. */
export function allow(server: TestServer, byGame: Record<string, Record<string, number>>) {
  const { games } = server.services.core;
  for (const [game, boosters] of Object.entries(byGame)) Object.assign(games.variant(game), { boosters });
}

export const operatorOf = ({ url }: { url: string }) => new Operator(url, OPERATOR_KEY);

/** A new player who owns these boosters. */
export async function owner(server: TestServer, owned: Record<string, number>, options = {}) {
  const client = await server.connect(options);
  for (const [booster, count] of Object.entries(owned))
    await operatorOf(server).grant(client.player.id, { key: booster, booster, count });
  return client;
}
