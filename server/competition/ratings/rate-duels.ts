import { MODES } from "../../../shared/protocol/modes.ts";
import { isOneOf } from "../../platform/database/lists.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { presetNameOf } from "../../play/catalogue/edition-key.ts";
import type { LedgerEntry } from "../../play/results/ledger.ts";
import { recordOutcomes } from "../../play/results/outcomes.ts";
import type { Outcome } from "../../play/results/outcomes.ts";
import type { FinishedRow } from "../../play/sessions/row.ts";
import type { RatingBoards } from "./board.ts";
import { adjustments, keyOf, unrated } from "./duel.ts";
import type { Adjustment, Side } from "./duel.ts";
import type { ChangeRow, RatingKey, RatingRow } from "./tables.ts";

const RESULT = ["contest_id", "player_id", "game", "preset", "score", "status", "reason"] as const;
type Result = Pick<FinishedRow, (typeof RESULT)[number]>;

/** Brings ratings into line with the duels that some entries belong to, in as many statements for all as for one. */
export async function rateDuels(
  tx: Tx,
  entries: readonly LedgerEntry[],
  boards: RatingBoards,
): Promise<void> {
  const { db } = tx;
  // A duel is rated at the later of its entries, where a recomputation first sees both.
  const duels = entries
    .map(({ row }) => row)
    .filter(({ mode }) => MODES[mode].rated)
    .filter((row, _index, all) => all.findLast(({ contest_id }) => contest_id === row.contest_id) === row);
  const ended = await endedAmong(db, duels);
  if (ended.size === 0) return;
  // The ledger's time rather than the clock's, so that a recomputation gives the very same numbers.
  const now = entries[0]!.recordedAt;
  const ratings = await ratingsOf(db, [...ended.values()].flat());
  const earlier = await db
    .selectFrom("rating_changes")
    .selectAll()
    .where("match_id", "in", [...ended.keys()])
    .orderBy("id")
    .execute();

  const adjusted: Adjustment[] = [];
  const outcomes: Outcome[] = [];
  for (const duel of duels) {
    const matchId = duel.contest_id!;
    const results = ended.get(matchId);
    if (results === undefined) continue;
    const [a, b] = results.map((result): Side => ({
      ...result,
      change: earlier.findLast((each) => each.match_id === matchId && each.player_id === result.player_id),
      rating: ratings.get(keyOf(result)) ?? unrated(result, now),
    }));
    for (const adjustment of adjustments(matchId, a!, b!, now)) {
      ratings.set(keyOf(adjustment.rating), adjustment.rating);
      adjusted.push(adjustment);
      outcomes.push(outcomeOf(duel, results, adjustment.change));
    }
  }
  if (adjusted.length === 0) return;

  const latest = [...new Map(adjusted.map(({ rating }) => [keyOf(rating), rating])).values()];
  await storeRatings(db, latest);
  await db
    .insertInto("rating_changes")
    .values(adjusted.map(({ change }) => change))
    .execute();
  await boards.show(tx, latest, now);
  await recordOutcomes(tx, outcomes, now);
}

/** By match, the results of those duels in which both players have finished. */
async function endedAmong(db: Db, duels: readonly FinishedRow[]): Promise<Map<string, Result[]>> {
  if (duels.length === 0) return new Map();
  const ids = duels.map(({ contest_id }) => contest_id!);
  const results = await db
    .selectFrom("sessions")
    .select(RESULT)
    .where("contest_id", "in", ids)
    .where("finished_at", "is not", null)
    .$castTo<Result>()
    .execute();
  const byMatch = Map.groupBy(results, ({ contest_id }) => contest_id!);
  return new Map([...byMatch].filter(([, { length }]) => length === 2));
}

/** By `keyOf`. A player who has never duelled has none. */
export async function ratingsOf(db: Db, keys: readonly RatingKey[]): Promise<Map<string, RatingRow>> {
  const rows = await db
    .selectFrom("ratings")
    .selectAll()
    .where(isOneOf(keys.map(({ player_id, game, preset }) => ({ player_id, game, preset }))))
    .execute();
  return new Map(rows.map((row) => [keyOf(row), row]));
}

async function storeRatings(db: Db, rows: readonly RatingRow[]): Promise<void> {
  const changing = ["rating", "deviation", "volatility", "wins", "draws", "losses", "rated_at"] as const;
  await db
    .insertInto("ratings")
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .columns(["player_id", "game", "preset"])
        .doUpdateSet((eb) => Object.fromEntries(changing.map((name) => [name, eb.ref(`excluded.${name}`)]))),
    )
    .execute();
}

function outcomeOf(
  { mode, game, preset }: FinishedRow,
  results: readonly Result[],
  change: ChangeRow,
): Outcome {
  const { match_id: matchId, player_id: playerId, cause } = change;
  const opponentId = results.find(({ player_id }) => player_id !== playerId)!.player_id;
  const terms = { matchId, mode, game, preset: presetNameOf(preset) };
  const value = cause === "annulled" ? null : { ...terms, result: cause, opponentId };
  return { kind: "duel", subject: matchId, playerId, value };
}
