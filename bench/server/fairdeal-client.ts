import { connect } from "fairdeal-client";
import type { Enrol } from "./contender.ts";

export const enrol: Enrol = async (url) => {
  const client = await connect(url);
  return async () => {
    const session = await client.play("klondike", { mode: "ranked" });
    return {
      async draw() {
        const reply = await session.act({ type: "draw" });
        if (!reply.ok) throw new Error(`A draw was refused: ${reply.code}`);
      },
    };
  };
};
