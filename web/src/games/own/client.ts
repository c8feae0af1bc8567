import { connect, webTransport } from "fairdeal-client";
import type { Client, ConnectOptions, GameTypes, Rules, Transport } from "fairdeal-client";
import { SERVER_URL } from "../../shell/router.ts";
import { withStorage } from "../../shell/storage.ts";
import { loadEntry } from "../registry.ts";

/** The same player's client, able to play a game. One of a studio's own needs rules that the page's client lacks. */
export async function clientFor(client: Client, name: string): Promise<Client> {
  const { own } = await loadEntry(name);
  if (own === undefined) return client;
  const storage = withStorage((allowed) => allowed) ?? undefined;
  return connect(SERVER_URL, {
    token: client.token,
    storage,
    ...(own.game ? { games: [own.game] } : withoutRules(name)),
  });
}

interface Told {
  readonly view?: object;
  readonly legalActions?: GameTypes["action"][];
  readonly state?: Told;
  readonly final?: Told | null;
}

/** Plain HTTP play lists the legal actions in each reply, so these rules predict nothing and repeat what they hear. */
function withoutRules(name: string): ConnectOptions {
  const fields: Record<string, "whole"> = {};
  let legal: GameTypes["action"][] = [];
  const rules: Rules = {
    name,
    fields,
    reduce() {
      throw new Error("Only the server has this game's rules.");
    },
    legalActions: () => legal,
    outcome: () => null,
  };
  const transport: Transport = {
    ...webTransport,
    async request(request) {
      const reply = await webTransport.request(request);
      if (reply.status < 300 && request.url.includes("/v1/sessions")) {
        const told = JSON.parse(reply.text) as Told;
        const { view = {}, legalActions = legal } = told.state ?? told.final ?? told;
        for (const field in view) fields[field] = "whole";
        legal = legalActions;
      }
      return reply;
    },
  };
  return { games: [rules], sockets: null, transport };
}
