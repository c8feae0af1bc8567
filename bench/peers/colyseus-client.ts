import { Client } from "@colyseus/sdk";
import type { Enrol } from "../server/contender.ts";

export const enrol: Enrol = async (url) => async () => {
  const room = await new Client(url).create("klondike");
  const changed = (): Promise<void> => new Promise((resolve) => room.onStateChange.once(() => resolve()));
  await changed();
  return {
    draw() {
      room.send("draw");
      return changed();
    },
  };
};
