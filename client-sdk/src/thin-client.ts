import type { GameTypes, Rules } from "../../shared/contract/rules.ts";
import type { Difficulty } from "../../shared/contract/solver.ts";
import type { Profile } from "../../shared/protocol/accounts.ts";
import type { BoardEntry, Leaderboard } from "../../shared/protocol/boards.ts";
import type { PackBoard } from "../../shared/protocol/campaigns.ts";
import type { Mode, ModeWith } from "../../shared/protocol/modes.ts";
import type { SessionInfo } from "../../shared/protocol/sessions.ts";
import { Api } from "./api.ts";
import type { CallOptions } from "./api.ts";
import { Boards } from "./boards.ts";
import type {
  LeaderboardOptions,
  PackBoardOptions,
  PackRankOptions,
  PageOptions,
  RankOptions,
} from "./boards.ts";
import type { Sockets } from "./channel.ts";
import type { GameName, Games } from "./games.ts";
import { Identity } from "./identity.ts";
import type { SignInOptions } from "./identity.ts";
import type { ActionStorage } from "./kept-actions.ts";
import type { QueueOptions } from "./queue.ts";
import type { Session } from "./session.ts";
import { Sessions } from "./sessions.ts";
import type { Transport } from "./transport.ts";

export interface ConnectOptions extends SignInOptions {
  /** An earlier `client.token`, or a JWT of the studio's own. Without one, a guest account is made. */
  readonly token?: string | undefined;
  /** The rules of games of your own. A thin client has no others. */
  readonly games?: readonly Rules[];
  /** Such as `localStorage`. Unconfirmed actions are kept in it, and `resume` sends them. */
  readonly storage?: ActionStorage | undefined;
  /** For a host that has no `fetch` of the standard kind. */
  readonly transport?: Transport | undefined;
  /** With null, which is a thin client's default, everything goes over plain HTTP. */
  readonly sockets?: Sockets | null | undefined;
}

/** A part of the SDK that a thin client bundles only if it is imported, such as `Dailies`. */
export type Feature<Made> = new (api: Api, sessions: Sessions, identity: Identity) => Made;

export interface PlayOptions extends QueueOptions {
  /** `practice` by default. */
  readonly mode?: Exclude<Mode, ModeWith<"lobby">>;
  readonly preset?: string | undefined;
  /** In practice. */
  readonly difficulty?: Difficulty | undefined;
  /** In mode `campaign`. */
  readonly pack?: string | undefined;
  /** A level's number or `"next"`. In practice also the name of an operator's level, or a level of your own. */
  readonly level?: number | string | object | undefined;
  /** In mode `tournament`: its id. */
  readonly tournament?: string | undefined;
}

/** Signs in, plays and reads the boards. */
export class ThinClient {
  readonly #features = new Map<Feature<unknown>, unknown>();
  readonly #identity: Identity;
  readonly #api: Api;
  readonly #boards: Boards;
  readonly #sessions: Sessions;

  /** @internal Clients come from `connect`. */
  constructor(api: Api, identity: Identity, { games = [], storage }: ConnectOptions) {
    this.#api = api;
    this.#identity = identity;
    this.#sessions = new Sessions(api, games, storage);
    this.#boards = new Boards(api);
  }

  /** Keep it, and pass it to `connect` to be the same player again. */
  get token(): string {
    return this.#api.token!;
  }

  get player(): Profile {
    return this.#identity.player;
  }

  /** This client's one instance of a feature, as in `client.use(Dailies).get("klondike")`. */
  use<Made>(feature: Feature<Made>): Made {
    if (!this.#features.has(feature))
      this.#features.set(feature, new feature(this.#api, this.#sessions, this.#identity));
    return this.#features.get(feature) as Made;
  }

  /** Server time, whatever this device's clock is set to. */
  now(): number {
    return this.#api.now();
  }

  /** Resolves when the deal is on the table. */
  play<Name extends GameName>(game: Name, options: PlayOptions = {}): Promise<Session<Games[Name]>> {
    const { mode = "practice", preset, difficulty, pack, level, tournament } = options;
    return this.#sessions.start({ game, mode, preset, difficulty, pack, level, tournament }, options);
  }

  /** The same session, from any process or device, even after it has finished. Any other holder is told. */
  resume<T extends GameTypes = GameTypes>(sessionId: string, options: CallOptions = {}): Promise<Session<T>> {
    return this.#sessions.resume(sessionId, options);
  }

  /** A session's facts and result, without taking it over. */
  sessionInfo(sessionId: string, options: CallOptions = {}): Promise<SessionInfo> {
    return this.#sessions.read(sessionId, options);
  }

  /** A page of a game's best ranked scores: by default, the top of all time. */
  leaderboard(game: GameName, options?: LeaderboardOptions & { pack?: undefined }): Promise<Leaderboard>;
  /** A page of a pack's board, or of a level's. */
  leaderboard(game: GameName, options: PackBoardOptions): Promise<PackBoard>;
  leaderboard(game: GameName, options: PageOptions = {}): Promise<Leaderboard | PackBoard> {
    return this.#boards.read(game, options);
  }

  /** Your own entry on a leaderboard, or null if you have none. */
  rank(game: GameName, options: RankOptions | PackRankOptions = {}): Promise<BoardEntry | null> {
    return this.#boards.entryOf(this.player.id, game, options);
  }

  /** Ends every connection and waiting call. It resigns nothing. */
  async close(): Promise<void> {
    this.#api.close();
  }
}

export async function connect(url: string, options: ConnectOptions = {}): Promise<ThinClient> {
  return new ThinClient(...(await signIn(url, options)), options);
}

/** @internal */
export async function signIn(url: string, options: ConnectOptions): Promise<[Api, Identity]> {
  const api = new Api(url, options.token, options.transport, options.sockets);
  return [api, await Identity.open(api, options)];
}
