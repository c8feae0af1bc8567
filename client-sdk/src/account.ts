import type {
  AccountStatus,
  Ban,
  Credentials,
  PasswordChange,
  Profile,
  Secured,
  SignedIn,
  SignedOut,
} from "../../shared/protocol/accounts.ts";
import type { NoticePage, NoticesQuery } from "../../shared/protocol/notices.ts";
import type {
  DataExport,
  History,
  HistoryQuery,
  PresetStatistics,
  Statistics,
} from "../../shared/protocol/profiles.ts";
import type { PlayerSegment } from "../../shared/protocol/segments.ts";
import type { Api, CallOptions, ListOptions, OnceOptions } from "./api.ts";
import type { Identity } from "./identity.ts";

export interface NoticeListOptions extends ListOptions {
  /** `all` by default. */
  readonly show?: NoticesQuery["show"] | undefined;
}

export type HistoryOptions = Partial<HistoryQuery> & CallOptions;

/** For the calls that go through all of a player's sessions. */
const LONG_TIMEOUT_MS = 120_000;

/** Who the client is signed in as. A call that revokes tokens replaces `client.token`, so store it again. */
export class Account {
  readonly #api: Api;
  readonly #identity: Identity;

  /** @internal */
  constructor(api: Api, _sessions: unknown, identity: Identity) {
    this.#api = api;
    this.#identity = identity;
  }

  /** As the server last told it. */
  get player(): Profile {
    return this.#identity.player;
  }

  /** As `status` last told it. A banned player can read their notices, export their data and sign out everywhere. */
  get ban(): Ban | null {
    return this.#identity.ban;
  }

  /** The latest code that this client was given, by a claim, a recovery or `newRecoveryCode`. */
  get recoveryCode(): string | undefined {
    return this.#identity.recoveryCode;
  }

  profile(options: CallOptions = {}): Promise<Profile> {
    return this.#identity.profile(options);
  }

  /** The profile and any ban, afresh. */
  status(options: CallOptions = {}): Promise<AccountStatus> {
    return this.#identity.status(options);
  }

  /** What has been done to the account and its results, newest first. */
  notices({ signal, ...query }: NoticeListOptions = {}): Promise<NoticePage> {
    return this.#api.request("GET", "/v1/me/notices", { query, signal });
  }

  /** Marks the notice with this id, and all earlier ones, as seen on every device. */
  async markNoticesSeen(through: number, { signal }: CallOptions = {}): Promise<void> {
    await this.#api.requestOnce("POST", "/v1/me/notices/seen", { body: { through }, signal });
  }

  async rename(name: string, { signal }: CallOptions = {}): Promise<Profile> {
    return (this.#identity.player = await this.#api.request("PUT", "/v1/me", { body: { name }, signal }));
  }

  /** Turns a guest into an account that can sign in elsewhere. */
  claim(credentials: Credentials, options: OnceOptions = {}): Promise<Secured> {
    return this.#identity.enter("/v1/me/claim", credentials, options);
  }

  /** Signs every other device out. */
  changePassword(change: PasswordChange, options: OnceOptions = {}): Promise<SignedIn> {
    return this.#identity.enter("/v1/me/password", change, options);
  }

  /** The earlier code stops working. */
  newRecoveryCode(password: string, options: OnceOptions = {}): Promise<Secured> {
    return this.#identity.enter("/v1/me/recovery-code", { password }, options);
  }

  /** Revokes every token. This client goes on with a new one, unless the studio issues its tokens. */
  async signOutEverywhere(options: OnceOptions = {}): Promise<void> {
    await this.#api.requestToken<SignedOut>("/v1/me/sign-out-everywhere", options);
  }

  /** Goes on with a newer token of the same player. */
  useToken(token: string): void {
    this.#api.token = token;
  }

  /** Which segment's boards your results count on. The studio decides that. */
  segment(options: CallOptions = {}): Promise<PlayerSegment> {
    return this.#api.request("GET", "/v1/me/segment", options);
  }

  async statistics(options: CallOptions = {}): Promise<PresetStatistics[]> {
    return (await this.#api.request<Statistics>("GET", "/v1/me/statistics", options)).presets;
  }

  /** Finished sessions, newest first. */
  history({ signal, ...query }: HistoryOptions = {}): Promise<History> {
    return this.#api.request("GET", "/v1/me/history", { query, signal });
  }

  /** Sessions that `client.resume` can go on with, newest first. */
  openSessions({ signal, ...query }: HistoryOptions = {}): Promise<History> {
    return this.#api.request("GET", "/v1/me/open-sessions", { query, signal });
  }

  export({ signal }: CallOptions = {}): Promise<DataExport> {
    return this.#api.request("GET", "/v1/me/export", { signal, timeoutMs: LONG_TIMEOUT_MS });
  }

  /** Cannot be undone, and closes the client. A claimed account must give its password. */
  async delete({ password, signal }: { password?: string | undefined } & CallOptions = {}): Promise<void> {
    await this.#api.requestOnce("DELETE", "/v1/me", {
      body: { password },
      signal,
      timeoutMs: LONG_TIMEOUT_MS,
    });
    this.#api.close();
  }
}
