import type { HoldState, ReportCause } from "../../shared/protocol/integrity.ts";
import type { Api, CallOptions } from "./api.ts";

export interface ReportOptions extends CallOptions {
  /** `cheating` by default. */
  readonly cause?: ReportCause | undefined;
  /** For the operator: at most 500 characters. */
  readonly comment?: string | undefined;
}

export class Reports {
  readonly #api: Api;

  /** @internal */
  constructor(api: Api) {
    this.#api = api;
  }

  /** Asks the operator to look at an opponent in a match of yours. Reporting them again changes nothing. */
  async send(matchId: string, playerId: string, { signal, ...rest }: ReportOptions = {}): Promise<void> {
    await this.#api.requestOnce("POST", "/v1/reports", { body: { matchId, playerId, ...rest }, signal });
  }

  /** How many of your own results are held, and whether you have asked for a review. */
  hold({ signal }: CallOptions = {}): Promise<HoldState> {
    return this.#api.request("GET", "/v1/me/hold", { signal });
  }

  /** Asks the operator to review your held results. Asking again changes nothing. */
  requestReview({ signal }: CallOptions = {}): Promise<HoldState> {
    return this.#api.request("POST", "/v1/me/hold/review", { body: {}, signal });
  }
}
