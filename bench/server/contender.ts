/** One Klondike session, through a server's own client. */
export interface Player {
  /** Resolves when the server's state has confirmed the draw. */
  draw(): Promise<void>;
}

/** Does whatever comes before a join, such as making an account, and gives the join itself. */
export type Enrol = (url: string) => Promise<() => Promise<Player>>;

export interface Contender {
  readonly title: string;
  /** The script and arguments of its server, which listens on `PORT`. */
  readonly server: readonly string[];
  /** A module that exports `enrol`. */
  readonly client: string;
}

const here = (path: string): string => new URL(path, import.meta.url).pathname;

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
    title: "**Fairdeal**, ranked, every action committed",
    server: [here("../../server/cli/main.ts"), "serve"],
    client: here("fairdeal-client.ts"),
  },
} as const satisfies Record<string, Contender>;

export type ContenderName = keyof typeof CONTENDERS;
