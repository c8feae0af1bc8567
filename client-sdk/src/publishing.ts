import type {
  CatalogueDocument,
  Progress,
  Publication,
  RevisionPage,
} from "../../shared/protocol/catalogue.ts";
import type { PackCurve } from "../../shared/protocol/curve.ts";
import { path } from "./api.ts";
import type { Api, CallOptions, ListOptions } from "./api.ts";
import { Catalogue } from "./catalogue.ts";

export interface PublishOptions extends CallOptions {
  /** Checks it in full and tells what would change, without publishing. */
  readonly dryRun?: boolean | undefined;
  /** For the history and the audit log. */
  readonly note?: string | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

const ROUTE = "/v1/admin/catalogue";
const LONGEST_PUBLICATION_MS = 30 * 60_000;
const PROGRESS_EVERY_MS = 250;

/** The catalogue as its operator sees it. */
export class Publishing extends Catalogue {
  readonly #api: Api;

  /** @internal */
  constructor(api: Api) {
    super(api);
    this.#api = api;
  }

  /** A faulty document rejects with `catalogue.invalid`, whose `faults` lists every place and cause. */
  publish(document: CatalogueDocument, options: PublishOptions = {}): Promise<Publication> {
    return options.dryRun
      ? this.#send("POST", "/dry-run", document, options)
      : this.#send("PUT", "", document, options);
  }

  /** Publishes an earlier revision again. Revision 0 is what a server offers with nothing published. */
  rollBack(revision: number, options: PublishOptions = {}): Promise<Publication> {
    return this.#send("POST", "/rollback", { revision, dryRun: options.dryRun }, options);
  }

  /** The one in force, or that of an earlier revision. */
  document({ signal, revision }: CallOptions & { revision?: number } = {}): Promise<CatalogueDocument> {
    return this.#api.request("GET", ROUTE, {
      query: { revision },
      signal,
      timeoutMs: LONGEST_PUBLICATION_MS,
    });
  }

  /** Newest first. */
  history({ signal, ...query }: ListOptions = {}): Promise<RevisionPage> {
    return this.#api.request("GET", `${ROUTE}/revisions`, { query, signal });
  }

  /** A pack's difficulty, with the levels that are trivial, duplicates or out of order. */
  curve(game: string, pack: string, options: CallOptions = {}): Promise<PackCurve> {
    return this.#api.request("GET", ROUTE + path`/curves/${game}/${pack}`, options);
  }

  async #send(
    method: "PUT" | "POST",
    route: string,
    body: unknown,
    { note, signal, onProgress }: PublishOptions,
  ): Promise<Publication> {
    const progress = onProgress && (await this.#api.randomName());
    let ended = false;
    const watch = async (): Promise<void> => {
      const now = await this.#api.request<Progress>("GET", `${ROUTE}/progress/${progress}`).catch(() => null);
      if (ended) return;
      timer = setTimeout(watch, PROGRESS_EVERY_MS);
      if (now !== null && now.step !== "none") onProgress!(now);
    };
    let timer = onProgress && setTimeout(watch, PROGRESS_EVERY_MS);
    try {
      const options = { query: { note, progress }, body, signal, timeoutMs: LONGEST_PUBLICATION_MS };
      return await this.#api.request(method, ROUTE + route, options);
    } finally {
      ended = true;
      clearTimeout(timer);
    }
  }
}
