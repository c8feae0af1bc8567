import type {
  AnalyticsExport,
  DayAnalytics,
  DayRange,
  PackAnalytics,
  PresetAnalytics,
} from "../../shared/protocol/analytics.ts";
import { path } from "./api.ts";
import type { Api, CallOptions } from "./api.ts";

export interface RangeOptions extends DayRange, CallOptions {}

type Download = (route: string, options: CallOptions) => Promise<Response>;

const ROUTE = "/v1/admin/analytics";

/** How the server's presets and levels are played. Days are dates such as `2030-05-13`, in its time zone. */
export class Analytics {
  readonly #api: Api;
  readonly #download: Download;

  /** @internal */
  constructor(api: Api, download: Download) {
    this.#api = api;
    this.#download = download;
  }

  /** Each day's players and games. The last 30 days, by default. */
  days({ signal, ...query }: RangeOptions = {}): Promise<DayAnalytics> {
    return this.#api.request("GET", `${ROUTE}/days`, { query, signal });
  }

  /** The win rate and duration of each preset in each mode, most played first. */
  presets({ signal, ...query }: RangeOptions = {}): Promise<PresetAnalytics> {
    return this.#api.request("GET", `${ROUTE}/presets`, { query, signal });
  }

  /** Each level's figures beside its simulated difficulty, and the funnel through them. */
  pack(game: string, pack: string, { signal }: CallOptions = {}): Promise<PackAnalytics> {
    return this.#api.request("GET", ROUTE + path`/games/${game}/packs/${pack}`, { signal });
  }

  /** Any of these as CSV. Read the response as a stream, a blob or text. */
  export(options: AnalyticsExport & CallOptions): Promise<Response> {
    return this.#download("/analytics/export", options);
  }
}
