import type { VariedGame } from "./varied-play.ts";

/** Varied play in one game, or ranked Klondike in which every action is a draw. */
export type Play = VariedGame | "draws";

/** One session, through a server's own client. */
export interface Player {
  /** Takes its next action, and resolves when the server's state has confirmed it. */
  act(): Promise<void>;
}

/** Does whatever comes before a join, such as making an account, and gives the join itself. */
export type Enrol = (url: string, play: Play) => Promise<() => Promise<Player>>;

export interface Contender {
  readonly title: string;
  /** The script and arguments of its server, which listens on `PORT`. */
  readonly server: readonly string[];
  /** A module that exports `enrol`. */
  readonly client: string;
  /** How long it must be watched for all its costs to show, if some come only now and then. */
  readonly leastSeconds?: number;
}

const here = (path: string): string => new URL(path, import.meta.url).pathname;

/** Where dealing is not measured, this spares the wait for the pools to fill. */
export const FEW_DEALS = { FAIRDEAL_POOL_SIZE: "4" };

export const CONTENDERS = {
  floor: {
    title: "Floor: bare `ws`, nothing stored",
    server: [here("floor-server.ts")],
    client: here("floor-client.ts"),
  },
  colyseus: {
    title: "Colyseus 0.18 with its defaults, nothing stored",
    server: [here("../peers/colyseus-server.ts")],
    client: here("../peers/colyseus-client.ts"),
  },
  boardgame: {
    title: "boardgame.io 0.50, in memory, undo off",
    server: [here("../peers/boardgame-server.ts")],
    client: here("../peers/boardgame-client.ts"),
  },
  fairdeal: {
    title: "**Fairdeal**, every action committed",
    server: [here("../../server/cli/main.ts"), "serve"],
    client: here("fairdeal-client.ts"),
    // It sorts its journal this often.
    leastSeconds: 20,
  },
} as const satisfies Record<string, Contender>;

export type ContenderName = keyof typeof CONTENDERS;
