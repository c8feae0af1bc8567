import { createRequire } from "node:module";
import type { Enrol } from "../server/contender.ts";
import { randomPlayer } from "../server/varied-play.ts";
import { boardgameOf } from "./boardgame-game.ts";

interface GameClient {
  start(): void;
  subscribe(listener: (state: { _stateID: number } | null) => void): void;
  getState(): { G: object };
  moves: { act(action?: object): void };
}

interface Lobby {
  createMatch(game: string, options: object): Promise<{ matchID: string }>;
  joinMatch(game: string, matchID: string, options: object): Promise<{ playerCredentials: string }>;
}

const require = createRequire(import.meta.url);
const { Client, LobbyClient } = require("boardgame.io/client") as {
  Client(options: object): GameClient;
  LobbyClient: new (options: object) => Lobby;
};
const { SocketIO } = require("boardgame.io/multiplayer") as { SocketIO(options: object): unknown };

export const enrol: Enrol = async (server, play) => async () => {
  const lobby = new LobbyClient({ server });
  const { matchID } = await lobby.createMatch(play, { numPlayers: 1 });
  const { playerCredentials } = await lobby.joinMatch(play, matchID, {
    playerID: "0",
    playerName: "p",
  });
  const client = Client({
    game: boardgameOf(play),
    numPlayers: 1,
    matchID,
    playerID: "0",
    credentials: playerCredentials,
    debug: false,
    multiplayer: SocketIO({ server, socketOpts: { transports: ["websocket"], forceNew: true } }),
  });
  let seen = -1;
  let onChange = (): void => {};
  const changed = (): Promise<void> => new Promise((resolve) => (onChange = resolve));
  client.subscribe((state) => {
    if (state === null || state._stateID === seen) return;
    seen = state._stateID;
    onChange();
  });
  client.start();
  await changed();
  const choose = play === "draws" ? null : randomPlayer(play);
  return {
    act() {
      if (choose) client.moves.act(choose(client.getState().G));
      else client.moves.act();
      return changed();
    },
  };
};
