import type { Difficulty } from "../../../shared/contract/solver.ts";
import type { StarThresholds } from "../../../shared/protocol/catalogue.ts";
import type { DealSource } from "../../../shared/session/deal.ts";

/** A deal as the dealer hands it over, and as its session stores it. */
export interface Deal {
  readonly source: DealSource;
  /** A session's own seed, which it is given as it is stored if the deal has none that is secret. */
  readonly seed?: string;
  /** Whether a winning line has been replayed through the reducer. */
  readonly proven: boolean;
  readonly par: number | null;
  readonly difficulty: Difficulty | null;
  /** The level's number in its pack or ladder, or the operator's level name. */
  readonly level: number | string | null;
  readonly stars?: StarThresholds | undefined;
  /** False where its pack forbids them. */
  readonly hints?: boolean;
  /** Of a deal that was asked for by its classic number. */
  readonly number?: number | undefined;
}
