import type {
  AccountStatus,
  Ban,
  Credentials,
  PasswordChange,
  Profile,
  Recovery,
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
import type { Api, CallOptions, ListOptions, OnceOptions } from "./api.ts";
import { FairdealError } from "./error.ts";

export interface SignInOptions extends OnceOptions {
  /** A new guest's display name. */
  readonly name?: string | undefined;
  /** Signs in to a claimed account, instead of using a token or making a guest. */
  readonly signIn?: Credentials | undefined;
  /** Sets a new password and signs in. Show the player `client.account.recoveryCode` afterwards. */
  readonly recover?: Recovery | undefined;
  /** Gives a fresh JWT of the studio's: at the start if there is no `token`, and whenever one has expired. */
  readonly getToken?: (() => string | Promise<string>) | undefined;
  /** Connects a banned player too, instead of rejecting with `auth.banned`. See `client.account.ban`. */
  readonly evenIfBanned?: boolean | undefined;
  /** How long to keep trying while the server is out of reach. */
  readonly patienceMs?: number | undefined;
}

export interface NoticeListOptions extends ListOptions {
  /** `all` by default. */
  readonly show?: NoticesQuery["show"] | undefined;
}

export type HistoryOptions = Partial<HistoryQuery> & CallOptions;

/** Rides out a change of network or a restart, but a wrong URL is reported soon. */
const CONNECT_PATIENCE_MS = 5000;
/** For the calls that go through all of a player's sessions. */
const LONG_TIMEOUT_MS = 120_000;

/** Who the client is signed in as. A call that revokes tokens replaces `client.token`, so store it again. */
export class Account {
  readonly #api: Api;
  #player!: Profile;
  #ban: Ban | null = null;
  #recoveryCode: string | undefined;

  private constructor(api: Api) {
    this.#api = api;
  }

  /** @internal */
  static async open(api: Api, options: SignInOptions): Promise<Account> {
    const {
      name,
      signIn,
      recover,
      getToken,
      evenIfBanned,
      signal,
      idempotencyKey,
      patienceMs = CONNECT_PATIENCE_MS,
    } = options;
    const account = new Account(api);
    const patient = { signal, idempotencyKey, patienceMs };
    if (getToken) {
      api.renewToken = renewer(api, getToken);
      if (api.token === undefined) await api.renewToken();
    }
    if (recover) await account.#enter("/v1/auth/recover", recover, patient);
    else if (signIn) {
      await account.#enter("/v1/auth/sign-in", { ...signIn, evenIfBanned }, patient);
      if (evenIfBanned) await account.status(patient);
    } else if (api.token === undefined) await account.#enter("/v1/auth/guest", { name }, patient);
    else if (evenIfBanned) await account.status(patient);
    else await account.profile(patient);
    return account;
  }

  /** As the server last told it. */
  get player(): Profile {
    return this.#player;
  }

  /** As `status` last told it. A banned player can read their notices, export their data and sign out everywhere. */
  get ban(): Ban | null {
    return this.#ban;
  }

  /** The latest code that this client was given, by a claim, a recovery or `newRecoveryCode`. */
  get recoveryCode(): string | undefined {
    return this.#recoveryCode;
  }

  async profile(options: CallOptions = {}): Promise<Profile> {
    return (this.#player = await this.#api.request("GET", "/v1/me", options));
  }

  /** The profile and any ban, afresh. */
  async status(options: CallOptions = {}): Promise<AccountStatus> {
    const status = await this.#api.request<AccountStatus>("GET", "/v1/me/status", options);
    this.#player = status.player;
    this.#ban = status.ban;
    return status;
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
    return (this.#player = await this.#api.request("PATCH", "/v1/me", { body: { name }, signal }));
  }

  /** Turns a guest into an account that can sign in elsewhere. */
  claim(credentials: Credentials, options: OnceOptions = {}): Promise<Secured> {
    return this.#enter("/v1/me/claim", credentials, options);
  }

  /** Signs every other device out. */
  changePassword(change: PasswordChange, options: OnceOptions = {}): Promise<SignedIn> {
    return this.#enter("/v1/me/password", change, options);
  }

  /** The earlier code stops working. */
  newRecoveryCode(password: string, options: OnceOptions = {}): Promise<Secured> {
    return this.#enter("/v1/me/recovery-code", { password }, options);
  }

  /** Revokes every token. This client goes on with a new one, unless the studio issues its tokens. */
  async signOutEverywhere(options: OnceOptions = {}): Promise<void> {
    const { token } = await this.#api.requestOnce<SignedOut>("POST", "/v1/me/sign-out-everywhere", options);
    this.#api.token = token ?? this.#api.token;
  }

  /** Goes on with a newer token of the same player. */
  useToken(token: string): void {
    this.#api.token = token;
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

  async #enter<Reply extends SignedIn & Partial<Secured>>(
    route: string,
    body: object,
    options: OnceOptions,
  ): Promise<Reply> {
    const reply = await this.#api.requestOnce<Reply>("POST", route, { ...options, body });
    this.#api.token = reply.token;
    this.#player = reply.player;
    this.#recoveryCode = reply.recoveryCode ?? this.#recoveryCode;
    return reply;
  }
}

/** Calls that find the token expired together share one renewal. */
function renewer(api: Api, getToken: () => string | Promise<string>): () => Promise<void> {
  let pending: Promise<void> | undefined;
  async function renew(): Promise<void> {
    try {
      // Never undefined, which would make a guest of a user whom the studio has signed out.
      api.token = (await getToken()) ?? "";
    } catch (cause) {
      throw new FairdealError("network.unreachable", "`getToken` failed.", { cause });
    }
  }
  return () => (pending ??= renew().finally(() => (pending = undefined)));
}
