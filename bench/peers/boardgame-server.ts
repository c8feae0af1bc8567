import { createRequire } from "node:module";
import { VARIED_GAMES } from "../server/varied-play.ts";
import { boardgameOf } from "./boardgame-game.ts";

// Required and typed here, because only the benchmark installs it.
const { Server } = createRequire(import.meta.url)("boardgame.io/server") as {
  Server(options: object): { run(port: number): Promise<void> };
};

await Server({ games: [boardgameOf("draws"), ...VARIED_GAMES.map(boardgameOf)], origins: [false] }).run(
  Number(process.env["PORT"]),
);
