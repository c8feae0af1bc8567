import { Client } from "@colyseus/sdk";
import type { Enrol } from "../server/contender.ts";
import { randomPlayer, viewFrom } from "../server/varied-play.ts";

export const enrol: Enrol = async (url, play) => async () => {
  const choose = play === "draws" ? null : randomPlayer(play);
  const room = await new Client(url).create(choose ? "varied" : "klondike", { play });
  const changed = (): Promise<void> => new Promise((resolve) => room.onStateChange.once(() => resolve()));
  await changed();
  function view(): object {
    const { parts } = room.state as { parts: Map<string, string> };
    return viewFrom(Object.fromEntries([...parts].map(([key, json]) => [key, JSON.parse(json)])));
  }
  return {
    act() {
      if (choose) room.send("act", choose(view()));
      else room.send("draw");
      return changed();
    },
  };
};
