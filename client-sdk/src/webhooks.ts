import type { IssuedWebhook, NewWebhook, Webhook, WebhookList } from "../../shared/protocol/webhooks.ts";
import { path } from "./api.ts";
import type { Api, CallOptions, OnceOptions } from "./api.ts";

const ROUTE = "/v1/admin/webhooks";

/** The addresses to which the server sends the feed's items. They need the role `everything`. */
export class Webhooks {
  readonly #api: Api;

  /** @internal */
  constructor(api: Api) {
    this.#api = api;
  }

  async list(options: CallOptions = {}): Promise<Webhook[]> {
    return (await this.#api.request<WebhookList>("GET", ROUTE, options)).webhooks;
  }

  /** Keep the reply's `secret`, which cannot be read again. */
  create(body: NewWebhook, options: OnceOptions = {}): Promise<IssuedWebhook> {
    return this.#api.requestOnce("POST", ROUTE, { ...options, body });
  }

  /** Has a failing or paused one tried now. A `cursor` skips messages, or has them sent again. */
  resume(
    id: string,
    { cursor, signal }: CallOptions & { cursor?: string | undefined } = {},
  ): Promise<Webhook> {
    return this.#api.requestOnce("POST", ROUTE + path`/${id}/resume`, { signal, body: { cursor } });
  }

  async delete(id: string, options: CallOptions = {}): Promise<void> {
    await this.#api.requestOnce("DELETE", ROUTE + path`/${id}`, options);
  }
}
