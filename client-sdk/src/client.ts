import type { GameTypes, Rules } from "../../shared/contract/rules.ts";
import type { Difficulty } from "../../shared/contract/solver.ts";
import type { Profile } from "../../shared/protocol/accounts.ts";
import type { BoardEntry, Leaderboard } from "../../shared/protocol/boards.ts";
import type { Mode, ModeWith } from "../../shared/protocol/modes.ts";
import type { SessionInfo } from "../../shared/protocol/sessions.ts";
import { Account } from "./account.ts";
import type { SignInOptions } from "./account.ts";
import { Api } from "./api.ts";
import type { CallOptions } from "./api.ts";
import { Boards } from "./boards.ts";
import type { LeaderboardOptions, RankOptions } from "./boards.ts";
import { Dailies } from "./dailies.ts";
import { BUILT_IN_RULES } from "./games.ts";
import type { GameName, Games } from "./games.ts";
import type { ActionStorage } from "./kept-actions.ts";
import { Matches } from "./matches.ts";
import { Practice } from "./practice.ts";
import { Proof } from "./proof.ts";
import type { QueueOptions } from "./queue.ts";
import { Ratings } from "./ratings.ts";
import { Reports } from "./reports.ts";
import type { Session } from "./session.ts";
import { Sessions } from "./sessions.ts";
import { Tournaments } from "./tournaments.ts";

export interface ConnectOptions extends SignInOptions {
  /** An earlier `client.token`, or a JWT of the studio's own. Without one, a guest account is made. */
  readonly token?: string | undefined;
  /** The rules of games of your own. */
  readonly games?: readonly Rules[];
  /** Such as `localStorage`. Unconfirmed actions are kept in it, and `resume` sends them. */
  readonly storage?: ActionStorage | undefined;
}

export interface PlayOptions extends QueueOptions {
  /** `practice` by default. */
  readonly mode?: Exclude<Mode, ModeWith<"lobby">>;
  readonly preset?: string | undefined;
  /** In practice. */
  readonly difficulty?: Difficulty | undefined;
  /** In practice: a ladder level's number or `"next"`, the name of an operator's level, or a level of your own. */
  readonly level?: number | string | object | undefined;
  /** In mode `tournament`: its id. */
  readonly tournament?: string | undefined;
}

export class Client {
  readonly account: Account;
  readonly practice: Practice;
  readonly proof: Proof;
  readonly dailies: Dailies;
  readonly matches: Matches;
  readonly ratings: Ratings;
  readonly reports: Reports;
  readonly tournaments: Tournaments;
  readonly #api: Api;
  readonly #boards: Boards;
  readonly #sessions: Sessions;

  /** @internal Clients come from `connect`. */
  constructor(api: Api, account: Account, { games = [], storage }: ConnectOptions) {
    this.#api = api;
    this.#sessions = new Sessions(api, [...BUILT_IN_RULES, ...games], storage);
    this.#boards = new Boards(api);
    this.account = account;
    this.dailies = new Dailies(api);
    this.matches = new Matches(api, this.#sessions);
    this.ratings = new Ratings(api);
    this.reports = new Reports(api);
    this.tournaments = new Tournaments(api);
    this.practice = new Practice(api);
    this.proof = new Proof(api);
  }

  /** Keep it, and pass it to `connect` to be the same player again. */
  get token(): string {
    return this.#api.token!;
  }

  get player(): Profile {
    return this.account.player;
  }

  /** Server time, whatever this device's clock is set to. */
  now(): number {
    return this.#api.now();
  }

  /** Resolves when the deal is on the table. */
  play<Name extends GameName>(game: Name, options: PlayOptions = {}): Promise<Session<Games[Name]>> {
    const { mode = "practice", preset, difficulty, level, tournament } = options;
    return this.#sessions.start({ game, mode, preset, difficulty, level, tournament }, options);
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
  leaderboard(game: GameName, options: LeaderboardOptions = {}): Promise<Leaderboard> {
    return this.#boards.read(game, options);
  }

  /** Your own entry on a leaderboard, or null if you have none. */
  rank(game: GameName, options: RankOptions = {}): Promise<BoardEntry | null> {
    return this.#boards.entryOf(this.player.id, game, options);
  }

  /** Ends every connection and waiting call. It resigns nothing. */
  async close(): Promise<void> {
    this.#api.close();
  }
}

export async function connect(url: string, options: ConnectOptions = {}): Promise<Client> {
  const api = new Api(url, options.token);
  return new Client(api, await Account.open(api, options), options);
}
