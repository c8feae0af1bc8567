import { Agent, request } from "node:http";
import { json } from "node:stream/consumers";
import type { SignedIn } from "../../shared/protocol/accounts.ts";
import type { Admission, PlayState } from "../../shared/protocol/sessions.ts";
import type { Enrol, Player } from "./contender.ts";

const HOLDER = "benchmark";
/** As a proxy would, it shares some connections among all the players. */
const agent = new Agent({ keepAlive: true, maxSockets: 256 });

function post<Reply>(url: string, token: string, body: object): Promise<Reply> {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return new Promise((resolve, reject) => {
    request(url, { method: "POST", agent, headers }, (reply) => resolve(json(reply) as Promise<Reply>))
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

export function drawerAt(url: string, token: string, sessionId: string): Player & { reply?: PlayState } {
  let seq = 0;
  return {
    async act() {
      const batch = { seq: ++seq, actions: [{ type: "draw" }], holder: HOLDER };
      this.reply = await post<PlayState>(`${url}/v1/sessions/${sessionId}/actions`, token, batch);
      if (this.reply.seq !== seq) throw new Error(`A draw failed: ${JSON.stringify(this.reply)}`);
    },
  };
}

export const enrol = (async (url) => {
  const { token } = await post<SignedIn>(`${url}/v1/auth/guest`, "", {});
  return async () => {
    const start = { game: "klondike", mode: "ranked", holder: HOLDER, transport: "http" };
    return drawerAt(url, token, (await post<Admission>(`${url}/v1/sessions`, token, start)).session.id);
  };
}) satisfies Enrol;
