import { once } from "node:events";
import { WebSocket } from "ws";
import type { Enrol } from "./contender.ts";

export const enrol: Enrol = async (url) => async () => {
  const socket = new WebSocket(url);
  await once(socket, "message");
  let seq = 0;
  return {
    async draw() {
      socket.send(JSON.stringify({ seq: ++seq, action: { type: "draw" } }));
      await once(socket, "message");
    },
  };
};
