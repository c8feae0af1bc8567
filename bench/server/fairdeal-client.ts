import { connect } from "fairdeal-client";
import type { Session } from "fairdeal-client";
import type { Enrol } from "./contender.ts";
import { PRESETS, randomPlayer } from "./varied-play.ts";

export const enrol: Enrol = async (url, play) => {
  const client = await connect(url);
  const choose = play === "draws" ? () => ({ type: "draw" }) : randomPlayer(play);
  return async () => {
    const session = (await (play === "draws"
      ? client.play("klondike", { mode: "ranked" })
      : client.play(play, { mode: "practice", preset: PRESETS[play] }))) as Session;
    return {
      async act() {
        const reply = await session.act(choose(session.view));
        if (!reply.ok) throw new Error(`An action was refused: ${reply.code}`);
      },
    };
  };
};
