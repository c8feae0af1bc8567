import { Operator } from "fairdeal-client/operator";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import { http } from "../harness/http.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";

export const use = (booster: string, more = {}) => ({ type: "booster", booster, ...more }) as const;

/** Publishes the built-in games, with boosters allowed in the default presets of those that are named, and any packs by game. */
export async function allow(
  server: { url: string },
  byGame: Record<string, Record<string, number>>,
  packs = {},
) {
  const games = BUILT_IN_GAMES.map(({ name, presets, defaultPreset }) => {
    const entries = Object.keys(presets).map((preset) => [
      preset,
      preset === defaultPreset ? { boosters: byGame[name] } : {},
    ]);
    return [name, { defaultPreset, presets: Object.fromEntries(entries), packs: packs[name] }];
  });
  const body = { games: Object.fromEntries(games) };
  const { status, text } = await http(server.url, "PUT", "/v1/admin/catalogue", {
    token: OPERATOR_KEY,
    body,
  });
  if (status !== 200) throw new Error(text);
}

export const operatorOf = ({ url }: { url: string }) => new Operator(url, OPERATOR_KEY);

/** A new player who owns these boosters. */
export async function owner(server: TestServer, owned: Record<string, number>, options = {}) {
  const client = await server.connect(options);
  for (const [booster, count] of Object.entries(owned))
    await operatorOf(server).grant(client.player.id, { key: booster, booster, count });
  return client;
}
