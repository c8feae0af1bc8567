import type { Player, SignedIn } from "../../shared/protocol/accounts.ts";
import type { Api, CallOptions } from "./api.ts";

export interface SignInOptions extends CallOptions {
  /** A new guest's display name. */
  readonly name?: string;
}

/** Who the client is signed in as. */
export class Account {
  #player: Player;

  private constructor(_api: Api, player: Player) {
    this.#player = player;
  }

  /** @internal Reads the account of the API's token, or makes a guest if it has none. */
  static async open(api: Api, { name, signal }: SignInOptions): Promise<Account> {
    if (api.token !== undefined) return new Account(api, await api.request("GET", "/v1/me", { signal }));
    const { token, player } = await api.request<SignedIn>("POST", "/v1/auth/guest", {
      body: { name },
      signal,
    });
    api.token = token;
    return new Account(api, player);
  }

  get player(): Player {
    return this.#player;
  }
}
