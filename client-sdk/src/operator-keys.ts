import type {
  IssuedKey,
  KeyHolder,
  NewOperatorKey,
  OperatorKey,
  OperatorKeyList,
} from "../../shared/protocol/operator-keys.ts";
import { path } from "./api.ts";
import type { Api, CallOptions, OnceOptions } from "./api.ts";

const ROUTE = "/v1/admin/operator-keys";

/** The named keys. All but `own` need the role `everything`. */
export class OperatorKeys {
  readonly #api: Api;

  /** @internal */
  constructor(api: Api) {
    this.#api = api;
  }

  /** The name and the roles of the key in use. */
  own(options: CallOptions = {}): Promise<KeyHolder> {
    return this.#api.request("GET", "/v1/admin/me", options);
  }

  /** Those in use first. */
  async list(options: CallOptions = {}): Promise<OperatorKey[]> {
    return (await this.#api.request<OperatorKeyList>("GET", ROUTE, options)).keys;
  }

  /** Keep the reply's `key`, which cannot be read again. */
  create(body: NewOperatorKey, options: OnceOptions = {}): Promise<IssuedKey> {
    return this.#api.requestOnce("POST", ROUTE, { ...options, body });
  }

  /** It stops working at once, on every node. */
  revoke(name: string, options: CallOptions = {}): Promise<OperatorKey> {
    return this.#api.requestOnce("POST", ROUTE + path`/${name}/revoke`, options);
  }
}
