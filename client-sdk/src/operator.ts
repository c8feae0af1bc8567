// The entry `fairdeal-client/operator`, for the console and for a studio's back end. Never put the key in a game.
import type {
  AccountRecord,
  AuditPage,
  Correction,
  ExportQuery,
  Figures,
  PlayerDetail,
  PlayerList,
  Remarks,
  Voided,
} from "../../shared/protocol/admin.ts";
import type { Recomputation } from "../../shared/protocol/boards.ts";
import type { Balances, BoosterHistory, Grant, NewGrant } from "../../shared/protocol/boosters.ts";
import type { GameInfo } from "../../shared/protocol/dealer.ts";
import type { ErrorBody } from "../../shared/protocol/errors.ts";
import type { FeedExtra, FeedPage } from "../../shared/protocol/feed.ts";
import type { ClosedReview, Comparisons, FindingPage, ReviewPage } from "../../shared/protocol/integrity.ts";
import type { League, LeaguePeriod, LeaguePeriods } from "../../shared/protocol/leagues.ts";
import type {
  BlockedWordsChange,
  BlockedWordsChanged,
  BlockedWordsPage,
} from "../../shared/protocol/names.ts";
import type { History } from "../../shared/protocol/profiles.ts";
import type { PublishedKey } from "../../shared/protocol/proof.ts";
import type { PlayerSegment } from "../../shared/protocol/segments.ts";
import type {
  NewSchedule,
  NewTournament,
  ScheduleList,
  SchedulePreview,
  ScheduleTiming,
  Tournament,
  TournamentList,
  TournamentSchedule,
} from "../../shared/protocol/tournaments.ts";
import type { Replay } from "../../shared/replay/format.ts";
import type { ReplayStep } from "../../shared/replay/steps.ts";
import type { HistoryOptions } from "./account.ts";
import { Analytics } from "./analytics.ts";
import { Api, path } from "./api.ts";
import type { CallOptions, ListOptions, OnceOptions, RequestOptions } from "./api.ts";
import type { RankOptions } from "./boards.ts";
import { FairdealError, noAnswer } from "./error.ts";
import { Leagues } from "./leagues.ts";
import { OperatorKeys } from "./operator-keys.ts";
import { Practice } from "./practice.ts";
import { Publishing } from "./publishing.ts";
import { pause } from "./retry.ts";
import type { TournamentListOptions } from "./tournaments.ts";
import { Webhooks } from "./webhooks.ts";

export { FairdealError };
export type {
  AnalyticsExport,
  DayAnalytics,
  GameFigures,
  LevelFigures,
  PackAnalytics,
  PresetAnalytics,
  PresetFigures,
} from "../../shared/protocol/analytics.ts";
export type {
  IssuedKey,
  KeyHolder,
  NewOperatorKey,
  OperatorKey,
} from "../../shared/protocol/operator-keys.ts";
export type { FeedExtra, FeedOutcome, FeedResult } from "../../shared/protocol/feed.ts";
export type { IssuedWebhook, NewWebhook, Webhook, WebhookMessage } from "../../shared/protocol/webhooks.ts";
export { mayAct, ROLES } from "../../shared/protocol/roles.ts";
export type { Role } from "../../shared/protocol/roles.ts";
export type { BoosterHistory, Grant, ListOptions, NewGrant };
export type { AuditEntry } from "../../shared/protocol/admin.ts";
export type { PublishOptions } from "./publishing.ts";
export type {
  CatalogueDocument,
  CatalogueFault,
  Change,
  Progress,
  Publication,
  Revision,
} from "../../shared/protocol/catalogue.ts";
export type {
  CitedResult,
  Comparison,
  Finding,
  FindingKind,
  Review,
} from "../../shared/protocol/integrity.ts";
export type {
  AccountRecord,
  AuditPage,
  Correction,
  Figures,
  PlayerDetail,
  FeedPage,
  FindingPage,
  ReviewPage,
};
export type { LeaguePeriod, NewSchedule, NewTournament, ScheduleList, TournamentSchedule };

export interface ExportOptions extends RankOptions {
  /** `scores` by default. `period` is for that alone: the others are those of the day, or the season, of `at`. */
  readonly board?: ExportQuery["board"] | undefined;
}

export interface FeedOptions extends ListOptions {
  /** What to be handed beside the results of ranked play. */
  readonly include?: readonly FeedExtra[] | undefined;
}

/** `reason` is shown to the player. `note` is private, and goes only into the audit log. */
export interface DecisionOptions extends Remarks, CallOptions {}

/** A player's id, or the studio's own id for one of its users, who need not have played yet. */
export type Grantee = string | { readonly userId: string };

/** For work that goes through all of a player's results, or all players. */
const LONG_WORK_MS = 30 * 60_000;
const FEED_POLL_MS = 2000;

/** The routes under `/v1/admin`. Calls reject with a `FairdealError`. */
export class Operator {
  readonly analytics: Analytics;
  readonly catalogue: Publishing;
  readonly keys: OperatorKeys;
  readonly webhooks: Webhooks;
  readonly #api: Api;

  constructor(url: string, key: string) {
    // A key that is read from a file or pasted often ends in a line break.
    this.#api = new Api(url, key.trim());
    this.analytics = new Analytics(this.#api, (route, options) => this.#download(route, options));
    this.catalogue = new Publishing(this.#api);
    this.keys = new OperatorKeys(this.#api);
    this.webhooks = new Webhooks(this.#api);
  }

  figures(options: CallOptions = {}): Promise<Figures> {
    return this.#get("/figures", options);
  }

  games(options: CallOptions = {}): Promise<GameInfo[]> {
    return new Practice(this.#api).games(options);
  }

  leagues(options: CallOptions = {}): Promise<League[]> {
    return new Leagues(this.#api).list(options);
  }

  /** By a player's id, a studio's id, or any part of a display name or a sign-in name. */
  async findPlayers(text: string, options: Omit<ListOptions, "cursor"> = {}): Promise<AccountRecord[]> {
    return (await this.#get<PlayerList>("/players", { ...options, text })).players;
  }

  player(id: string, options: CallOptions = {}): Promise<PlayerDetail> {
    return this.#get(path`/players/${id}`, options);
  }

  /** Newest first. The finished ones, by default. */
  sessions(
    playerId: string,
    options: HistoryOptions & { state?: "finished" | "open" } = {},
  ): Promise<History> {
    return this.#get(path`/players/${playerId}/sessions`, options);
  }

  /** Open and closed, newest first. */
  findings(playerId: string, options: ListOptions = {}): Promise<FindingPage> {
    return this.#get(path`/players/${playerId}/findings`, options);
  }

  /** Gives boosters. Repeating a `key` for the same player gives nothing more. */
  grant(to: Grantee, grant: NewGrant, options: CallOptions = {}): Promise<Grant> {
    return this.#post(`${pathOf(to)}/grants`, { ...options, body: grant });
  }

  /** Takes a grant back, as after a chargeback, as far as the player still has such boosters. */
  revokeGrant(from: Grantee, key: string, options: CallOptions = {}): Promise<Grant> {
    return this.#post(`${pathOf(from)}/grants/revoke`, { ...options, body: { key } });
  }

  async boosters(of: Grantee, options: CallOptions = {}): Promise<Balances["balances"]> {
    return (await this.#get<Balances>(`${pathOf(of)}/boosters`, options)).balances;
  }

  /** Newest first. */
  boosterHistory(of: Grantee, options: ListOptions = {}): Promise<BoosterHistory> {
    return this.#get(`${pathOf(of)}/boosters/history`, options);
  }

  /** Ends their games and takes them out of queues and lobbies. Their results stay until they are voided. */
  ban(playerId: string, options: DecisionOptions = {}): Promise<AccountRecord> {
    return this.#post(path`/players/${playerId}/ban`, withRemarks(options));
  }

  unban(playerId: string, options: DecisionOptions = {}): Promise<AccountRecord> {
    return this.#post(path`/players/${playerId}/unban`, withRemarks(options));
  }

  /** Null gives a generated name. `lock` keeps the player from changing it; without it, any lock stays. */
  rename(
    playerId: string,
    name: string | null,
    options: DecisionOptions & { lock?: boolean } = {},
  ): Promise<AccountRecord> {
    return this.#post(path`/players/${playerId}/rename`, withRemarks(options, { name, lock: options.lock }));
  }

  unlockName(playerId: string, options: Omit<DecisionOptions, "reason"> = {}): Promise<AccountRecord> {
    return this.#post(path`/players/${playerId}/unlock-name`, withRemarks(options));
  }

  /** Your own list of what no new name may hold. */
  blockedWords(options: ListOptions = {}): Promise<BlockedWordsPage> {
    return this.#get("/blocked-words", options);
  }

  /** Up to 1,000 words each way. Names that are in use stay. */
  changeBlockedWords(change: BlockedWordsChange, options: CallOptions = {}): Promise<BlockedWordsChanged> {
    return this.#post("/blocked-words", { ...options, body: change });
  }

  /** The players who wait for review, those with most at stake first. */
  reviews(options: ListOptions = {}): Promise<ReviewPage> {
    return this.#get("/reviews", options);
  }

  /** A player's latest wins in each preset, with their weights, beside the server's trusted players. */
  evidence(playerId: string, options: CallOptions = {}): Promise<Comparisons> {
    return this.#get(path`/players/${playerId}/evidence`, options);
  }

  /** Closes a player's findings, or only those up to the id `through`. */
  closeReview(
    playerId: string,
    { through, signal }: CallOptions & { through?: number } = {},
  ): Promise<ClosedReview> {
    return this.#post(path`/players/${playerId}/close-review`, { signal, body: { through } });
  }

  /** Any finished session, even while others can still play its deal. */
  replay(sessionId: string, options: CallOptions = {}): Promise<Replay> {
    return this.#get(path`/results/${sessionId}/replay`, options);
  }

  /** The view after each action, as the server works it out, so it needs no rules here. */
  async replaySteps(sessionId: string, options: CallOptions = {}): Promise<ReplayStep[]> {
    return (await this.#get<{ steps: ReplayStep[] }>(path`/results/${sessionId}/steps`, options)).steps;
  }

  /** Accepts a held result, or restores a void one. */
  releaseResult(sessionId: string, options: DecisionOptions = {}): Promise<Correction> {
    return this.#post(path`/results/${sessionId}/release`, withRemarks(options));
  }

  voidResult(sessionId: string, options: DecisionOptions = {}): Promise<Correction> {
    return this.#post(path`/results/${sessionId}/void`, withRemarks(options));
  }

  /** All of a player's results outside practice. If it is cut short, call it again. */
  voidAllResults(playerId: string, options: DecisionOptions = {}): Promise<Voided> {
    return this.#post(path`/players/${playerId}/void-results`, {
      ...withRemarks(options),
      timeoutMs: LONG_WORK_MS,
    });
  }

  /** One page of the results feed. */
  results(options: FeedOptions = {}): Promise<FeedPage> {
    return this.#get("/results", options);
  }

  /** The feed's pages from `cursor` on, as results come. It rides out outages, and rejects when `signal` fires. */
  async *followResults({ cursor, limit, include, signal }: FeedOptions = {}): AsyncGenerator<
    FeedPage,
    never
  > {
    for (;;) {
      const request = { query: { cursor, limit, include }, signal, patienceMs: Infinity };
      const page = await this.#api.request<FeedPage>("GET", "/v1/admin/results", request);
      if (page.results.length > 0 || page.outcomes?.length) yield page;
      cursor = page.next;
      if (!page.more) await this.#api.during([signal], (waiting) => pause(FEED_POLL_MS, waiting));
    }
  }

  tournaments(options: TournamentListOptions = {}): Promise<TournamentList> {
    return this.#get("/tournaments", options);
  }

  createTournament(body: NewTournament, options: OnceOptions = {}): Promise<Tournament> {
    return this.#post("/tournaments", { ...options, body });
  }

  /** Rounds that are open play on. One that has not started is called off. */
  endTournament(id: string, options: CallOptions = {}): Promise<Tournament> {
    return this.#post(path`/tournaments/${id}/end`, options);
  }

  /** Applies to final standings the corrections that came after the review window. */
  amendTournament(id: string, options: CallOptions = {}): Promise<Tournament> {
    return this.#post(path`/tournaments/${id}/amend`, options);
  }

  /** Those that somebody has played in, newest first. */
  leaguePeriods(league: string, options: ListOptions = {}): Promise<LeaguePeriods> {
    return this.#get(path`/leagues/${league}/periods`, options);
  }

  /** Applies later corrections to the final places of the period that holds a moment. Promotions stand. */
  amendLeague(league: string, at: number, options: CallOptions = {}): Promise<LeaguePeriod> {
    return this.#post(path`/leagues/${league}/amend`, { ...options, body: { at } });
  }

  /** Null takes them out of theirs. A period in which they have a segment already keeps that. */
  setSegment(of: Grantee, segment: string | null, options: CallOptions = {}): Promise<PlayerSegment> {
    return this.#api.request("PUT", `/v1/admin${pathOf(of)}/segment`, { ...options, body: { segment } });
  }

  schedules(options: ListOptions = {}): Promise<ScheduleList> {
    return this.#get("/tournaments/schedules", options);
  }

  createSchedule(body: NewSchedule, options: OnceOptions = {}): Promise<TournamentSchedule> {
    return this.#post("/tournaments/schedules", { ...options, body });
  }

  /** The next three starts of a pattern. It creates nothing. */
  async previewSchedule(timing: ScheduleTiming, options: CallOptions = {}): Promise<number[]> {
    return (await this.#get<SchedulePreview>("/tournaments/schedules/preview", { ...timing, ...options }))
      .starts;
  }

  stopSchedule(id: string, options: CallOptions = {}): Promise<TournamentSchedule> {
    return this.#post(path`/tournaments/schedules/${id}/stop`, options);
  }

  /** A whole board as CSV. Read the response as a stream, a blob or text. */
  exportBoard(game: string, options: ExportOptions = {}): Promise<Response> {
    return this.#download(path`/boards/${game}/export`, options);
  }

  exportStandings(tournamentId: string, { signal }: CallOptions = {}): Promise<Response> {
    return this.#download(path`/tournaments/${tournamentId}/export`, { signal });
  }

  /** Checks the score, daily and tournament boards against the results, and corrects them. */
  recomputeBoards(options: CallOptions = {}): Promise<Recomputation> {
    return this.#post("/boards/recompute", { ...options, timeoutMs: LONG_WORK_MS });
  }

  /** Receipts are signed with a new key from now on. Old ones stay valid. */
  rotateSigningKey(options: OnceOptions = {}): Promise<PublishedKey> {
    return this.#post("/keys/rotate", options);
  }

  /** What operators have done, newest first: all of it, or what concerns one player. */
  audit(options: ListOptions & { player?: string | undefined } = {}): Promise<AuditPage> {
    return this.#get("/audit", options);
  }

  #get<Reply>(route: string, { signal, ...query }: CallOptions & { text?: string }): Promise<Reply> {
    return this.#api.request("GET", `/v1/admin${route}`, { query, signal });
  }

  #post<Reply>(route: string, options: RequestOptions): Promise<Reply> {
    return this.#api.requestOnce("POST", `/v1/admin${route}`, options);
  }

  async #download(route: string, { signal: wanted, ...choice }: CallOptions): Promise<Response> {
    const given = Object.entries(choice).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
    const { url, token } = this.#api;
    const download = new AbortController();
    const { signal } = download;
    // It stays tied, because the caller reads the body later.
    this.#api.tie(download, [wanted]);
    let refusal: FairdealError;
    try {
      const response = await fetch(`${url}/v1/admin${route}?${query}`, {
        headers: { Authorization: `Bearer ${token}` },
        signal,
      });
      if (response.ok) return response;
      const { code, message, ...details } = ((await response.json()) as ErrorBody).error;
      refusal = new FairdealError(code as FairdealError["code"], message, {
        ...details,
        status: response.status,
      });
    } catch (cause) {
      throw noAnswer(url, signal, cause);
    }
    throw refusal;
  }
}

function withRemarks({ reason, note, signal }: DecisionOptions, body: object = {}): RequestOptions {
  return { signal, body: { ...body, reason, note } };
}

function pathOf(grantee: Grantee): string {
  return typeof grantee === "string" ? path`/players/${grantee}` : path`/users/${grantee.userId}`;
}
