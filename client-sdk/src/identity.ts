import type {
  AccountStatus,
  Ban,
  Credentials,
  Profile,
  Recovery,
  Secured,
  SignedIn,
} from "../../shared/protocol/accounts.ts";
import type { Api, CallOptions, OnceOptions } from "./api.ts";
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

/** Rides out a change of network or a restart, but a wrong URL is reported soon. */
const CONNECT_PATIENCE_MS = 5000;

/** Signs a client in, and holds what the server has told it of its player. */
export class Identity {
  player!: Profile;
  ban: Ban | null = null;
  recoveryCode: string | undefined;
  readonly #api: Api;

  constructor(api: Api) {
    this.#api = api;
  }

  static async open(api: Api, options: SignInOptions): Promise<Identity> {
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
    const identity = new Identity(api);
    const patient = { signal, idempotencyKey, patienceMs };
    if (getToken) {
      api.renewToken = renewer(api, getToken);
      if (api.token === undefined) await api.renewToken();
    }
    if (recover) await identity.enter("/v1/auth/recover", recover, patient);
    else if (signIn) {
      await identity.enter("/v1/auth/sign-in", { ...signIn, evenIfBanned }, patient);
      if (evenIfBanned) await identity.status(patient);
    } else if (api.token === undefined) await identity.enter("/v1/auth/guest", { name }, patient);
    else if (evenIfBanned) await identity.status(patient);
    else await identity.profile(patient);
    return identity;
  }

  async profile(options: CallOptions): Promise<Profile> {
    return (this.player = await this.#api.request("GET", "/v1/me", options));
  }

  async status(options: CallOptions): Promise<AccountStatus> {
    const status = await this.#api.request<AccountStatus>("GET", "/v1/me/status", options);
    this.player = status.player;
    this.ban = status.ban;
    return status;
  }

  /** For a request that gives a new token. */
  async enter<Reply extends SignedIn & Partial<Secured>>(
    route: string,
    body: object,
    options: OnceOptions,
  ): Promise<Reply> {
    const reply = await this.#api.requestToken<Reply>(route, { ...options, body });
    this.player = reply.player;
    this.recoveryCode = reply.recoveryCode ?? this.recoveryCode;
    return reply;
  }
}

/** For a player whom the device remembers. It asks the server nothing. */
export function knownIdentity(api: Api, player: Profile, { getToken }: SignInOptions): Identity {
  if (getToken) api.renewToken = renewer(api, getToken);
  return Object.assign(new Identity(api), { player });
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
