import { once } from "node:events";
import { WebSocket } from "ws";
import type { Enrol } from "./contender.ts";
import { randomPlayer, viewFrom } from "./varied-play.ts";
import type { Parts } from "./varied-play.ts";

export const enrol: Enrol = async (url, play) => async () => {
  const socket = new WebSocket(`${url}/${play}`);
  const choose = play === "draws" ? () => ({ type: "draw" }) : randomPlayer(play);
  const parts: Parts = {};
  async function answered(): Promise<void> {
    const [data] = await once(socket, "message");
    Object.assign(parts, (JSON.parse(String(data)) as { parts?: Parts }).parts);
  }
  await answered();
  let seq = 0;
  return {
    act() {
      socket.send(JSON.stringify({ seq: ++seq, action: choose(viewFrom(parts)) }));
      return answered();
    },
  };
};
