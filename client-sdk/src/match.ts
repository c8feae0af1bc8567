import type {
  LiveProgress,
  MatchInfo,
  MatchPlayer,
  MatchPoll,
  MatchSeat,
  MatchStateFields,
} from "../../shared/protocol/matches.ts";
import { path } from "./api.ts";
import type { Api, CallOptions } from "./api.ts";
import { Emitter } from "./emitter.ts";
import { cancellation, FairdealError } from "./error.ts";
import { Link, OPEN_PATIENCE_MS, RESERVE_TIMEOUT_MS } from "./link.ts";
import type { ConnectionStatus } from "./link.ts";
import { longPoll, POLL_OPTIONS } from "./long-poll.ts";
import { pause } from "./retry.ts";
import { Canceller } from "./signal.ts";
import type { Signal } from "./signal.ts";

export interface Standing extends MatchPlayer, LiveProgress {
  /** Whether this is the client's own player. */
  readonly you: boolean;
}

export interface MatchEvents {
  /** After any change to `info`. */
  change: MatchInfo;
  /** After any change in a lobby, and when a countdown falls back to it. */
  lobby: MatchInfo;
  /** Once per countdown. */
  countdown: { readonly startsAt: number };
  standings: readonly Standing[];
  /** When the match finishes or is cancelled. */
  result: MatchInfo;
  /** Someone has opened a rematch, whose id this is. */
  rematch: string;
  connection: ConnectionStatus;
}

export type SessionOpener = (id: string, options: CallOptions, match: FollowedMatch) => Promise<unknown>;

/** What the server tells of a match, by socket or over HTTP. */
interface Update {
  readonly info: MatchInfo;
  readonly progress: MatchStateFields["progress"];
}

/** How often `ended` asks after a match that has no room. */
const POLL_EVERY_MS = 5000;

/** A duel or a private match, kept up to date until its room closes. It never holds a position. */
export class FollowedMatch extends Emitter<MatchEvents> {
  readonly id: string;
  readonly #api: Api;
  readonly #openSession: SessionOpener;
  readonly #link: Link<Update, MatchStateFields>;
  readonly #closer = new Canceller();
  #code: string | undefined;
  #info!: MatchInfo;
  #playerId = "";
  #progress: MatchStateFields["progress"] | undefined;
  #session: Promise<unknown> | undefined;

  /** @internal Matches come from `client.matches` and `session.match`. */
  static async open(
    api: Api,
    openSession: SessionOpener,
    { id, code }: { id: string; code?: string | null },
    signal?: Signal,
  ): Promise<FollowedMatch> {
    const match = new FollowedMatch(api, openSession, id, code ?? undefined);
    await match.#link.open(signal);
    return match;
  }

  private constructor(api: Api, openSession: SessionOpener, id: string, code: string | undefined) {
    super();
    this.id = id;
    this.#api = api;
    this.#openSession = openSession;
    this.#code = code;
    this.#link = new Link<Update, MatchStateFields>(api, {
      reserve: async (signal) => {
        const { match, seat, playerId } = await api.request<MatchSeat>("POST", this.#path("seat"), {
          body: { code: this.#code },
          timeoutMs: RESERVE_TIMEOUT_MS,
          signal,
        });
        this.#playerId = playerId;
        this.#update(match);
        return seat;
      },
      roomReader:
        () =>
        ({ match, progress }) => ({ info: JSON.parse(match) as MatchInfo, progress }),
      overHttp: (listener, signal) => {
        let cursor: string | undefined;
        const ask = async (first: boolean): Promise<{ state: Update; done: boolean }> => {
          const reply = await api.request<MatchPoll>("POST", this.#path("poll"), {
            ...(first ? { timeoutMs: RESERVE_TIMEOUT_MS } : POLL_OPTIONS),
            body: { code: this.#code, cursor },
            signal,
          });
          ({ cursor, playerId: this.#playerId } = reply);
          const progress = new Map(reply.progress.map((each) => [each.playerId, each]));
          return { state: { info: reply.match, progress }, done: !reply.live };
        };
        return longPoll(ask, listener, signal);
      },
      onState: ({ info, progress }) => {
        this.#progress = progress;
        if (!this.#update(info)) this.emit("standings", this.standings);
      },
      onStatus: (status) => this.emit("connection", status),
      onEnd: (error) => error && this.#closer.abort(error),
    });
  }

  /** The phase, the players and the times, and the results and rating changes once there are any. */
  get info(): MatchInfo {
    return this.#info;
  }

  /** Your own row. Null for a spectator. */
  get me(): Standing | null {
    return this.standings.find(({ you }) => you) ?? null;
  }

  /** Best score first. Once the match has finished, results that have no rank come last. */
  get standings(): Standing[] {
    return this.#info.players
      .map((player) => {
        const {
          progress = 0,
          moves = 0,
          score = 0,
        } = player.result ?? this.#progress?.get(player.playerId) ?? {};
        return { ...player, progress, moves, score, you: player.playerId === this.#playerId };
      })
      .sort((a, b) => Number(a.rank === null) - Number(b.rank === null) || b.score - a.score);
  }

  /** Null outside a countdown. */
  get countdownMs(): number | null {
    const { phase, startsAt } = this.#info;
    return phase === "countdown" ? Math.max(0, Math.round(startsAt! - this.#api.now())) : null;
  }

  get connection(): ConnectionStatus {
    return this.#link.status;
  }

  /** Server time, which the times in `info` are in. */
  now(): number {
    return this.#api.now();
  }

  /** In a lobby. The countdown begins when everyone is ready. */
  async ready(ready = true, { signal }: CallOptions = {}): Promise<void> {
    this.#update(await this.#command("ready", signal, { ready }));
  }

  /** `Match`, in session.ts, gives this its type: a session knows its match, so a match cannot import it. */
  async session(options: CallOptions = {}): Promise<unknown> {
    await this.#until(({ phase }) => phase !== "lobby" && phase !== "countdown", options);
    const id = this.me?.sessionId;
    if (!id) {
      throw this.#info.cancelled
        ? new FairdealError("match.cancelled", "The match was cancelled.")
        : new FairdealError("match.not_playing", "You are not one of this match's players.");
    }
    this.#session ??= this.#openSession(id, options, this).catch((error: unknown) => {
      this.#session = undefined;
      throw error;
    });
    return this.#session;
  }

  /** Resolves once the match has finished or been cancelled, however long the server is out of reach meanwhile. */
  async ended(options: CallOptions = {}): Promise<MatchInfo> {
    await this.#until((info) => hasEnded(info) || this.connection === "closed", options);
    // An asynchronous duel has no room, and a private match's closes for a rematch, even with a game still open.
    while (!hasEnded(this.#info)) {
      await this.refresh(options).catch((error: FairdealError) => {
        if (!error.retryable && error.status !== 500) throw error;
      });
      if (!hasEnded(this.#info)) await this.#whileOpen(options, (signal) => pause(POLL_EVERY_MS, signal));
    }
    return this.#info;
  }

  /** Reads the match again: for an asynchronous duel, or for ratings that waited for a review. */
  async refresh({ signal }: CallOptions = {}): Promise<MatchInfo> {
    const query = { code: this.#code };
    const info = await this.#api.request<MatchInfo>("GET", path`/v1/matches/${this.id}`, { query, signal });
    // Time alone changes a match without raising its version.
    if (info.version === this.#info.version) this.#info = info;
    else this.#update(info);
    return this.#info;
  }

  /** Opens or joins the lobby of a private match's rematch, which has the same code. */
  async rematch({ signal }: CallOptions = {}): Promise<this> {
    const next = await this.#command("rematch", signal);
    return FollowedMatch.open(this.#api, this.#openSession, next, signal) as Promise<this>;
  }

  /** Gives up your place, or once play has begun resigns and declines the rematch, and closes this object. */
  async leave({ signal }: CallOptions = {}): Promise<void> {
    await this.#command("leave", signal).catch((error: FairdealError) => {
      // A spectator has no place to give up, and nor has a player whose first try got through.
      if (error.code !== "match.not_found") throw error;
    });
    this.close();
  }

  /** Stops following the match, without leaving it. */
  close(): void {
    this.#link.close();
    this.#closer.abort(new FairdealError("client.closed", "The match was closed."));
  }

  #path(action: string): string {
    return path`/v1/matches/${this.id}/${action}`;
  }

  /** Each command is safe to repeat. */
  #command(action: string, signal: Signal | undefined, body?: object): Promise<MatchInfo> {
    return this.#api.request("POST", this.#path(action), { body, signal, patienceMs: OPEN_PATIENCE_MS });
  }

  #whileOpen({ signal }: CallOptions, wait: (signal: Signal) => Promise<void>): Promise<void> {
    return this.#api.during([signal, this.#closer], wait);
  }

  #until(holds: (info: MatchInfo) => boolean, options: CallOptions): Promise<void> {
    return this.#whileOpen(options, (signal) => this.#changeTo(holds, signal));
  }

  #changeTo(holds: (info: MatchInfo) => boolean, signal: Signal): Promise<void> {
    return new Promise((resolve, reject) => {
      const check = (): void => {
        if (holds(this.#info)) resolve();
        else if (signal.aborted) reject(cancellation(signal));
        else return;
        for (const off of listeners) off();
        signal.removeEventListener("abort", check);
      };
      const listeners = [this.on("change", check), this.on("connection", check)];
      signal.addEventListener("abort", check);
      check();
    });
  }

  /** False if it is no news. */
  #update(info: MatchInfo): boolean {
    const before = this.#info as MatchInfo | undefined;
    if (before && info.version <= before.version) return false;
    this.#info = info;
    this.#code = info.code ?? undefined;
    this.emit("change", info);
    if (info.phase === "lobby") this.emit("lobby", info);
    if (info.phase === "countdown" && info.startsAt !== before?.startsAt)
      this.emit("countdown", { startsAt: info.startsAt! });
    this.emit("standings", this.standings);
    if (hasEnded(info) && (info.phase !== before?.phase || info.ratings !== before.ratings))
      this.emit("result", info);
    if (info.rematchId && !before?.rematchId) this.emit("rematch", info.rematchId);
    return true;
  }
}

function hasEnded({ endedAt }: MatchInfo): boolean {
  return endedAt !== null;
}
