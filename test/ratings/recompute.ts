import { adjustments, keyOf, unrated } from "../../server/competition/ratings/duel.ts";
import type { Side } from "../../server/competition/ratings/duel.ts";
import type { ChangeRow, RatingKey, RatingRow } from "../../server/competition/ratings/tables.ts";
import { pagesOf } from "../../server/platform/database/pages.ts";
import type { Db } from "../../server/platform/database/store.ts";
import { lastEntry } from "../../server/play/results/ledger.ts";
import { MODES } from "../../shared/protocol/modes.ts";
import type { Status } from "../../shared/protocol/sessions.ts";

interface Duelist extends RatingKey {
  readonly score: number;
  readonly status: Status;
  readonly reason: string | null;
  change?: ChangeRow | undefined;
}

/** What the `ratings` table must hold, from the ledger and the sessions' scores alone. */
export async function recomputeRatings(db: Db): Promise<RatingRow[]> {
  const ratings = new Map<string, RatingRow>();
  const duels = new Map<string, Map<string, Duelist>>();
  for await (const { contest_id, recorded_at, ...result } of duelEntries(db)) {
    const duel = duels.get(contest_id) ?? new Map<string, Duelist>();
    duels.set(contest_id, duel.set(result.player_id, { ...duel.get(result.player_id), ...result }));
    const [a, b] = Array.from(duel.values(), (duelist): Side => {
      const rating = ratings.get(keyOf(duelist)) ?? unrated(duelist, recorded_at);
      return { ...duelist, change: duelist.change, rating };
    });
    for (const { rating, change } of a && b ? adjustments(contest_id, a, b, recorded_at) : []) {
      ratings.set(keyOf(rating), rating);
      duel.get(rating.player_id)!.change = change;
    }
  }
  return [...ratings.values()];
}

async function* duelEntries(db: Db): AsyncGenerator<Duelist & { contest_id: string; recorded_at: number }> {
  const entries = db
    .selectFrom("ledger")
    .innerJoin("sessions", "sessions.id", "ledger.session_id")
    .select(["entry", "ledger.status", "recorded_at"])
    .select(["player_id", "game", "preset", "mode", "contest_id", "score", "reason"])
    .where("entry", "<=", await lastEntry(db));
  for await (const page of pagesOf(entries, ["entry"])) {
    for (const { entry: _entry, mode, contest_id, score, ...row } of page)
      if (MODES[mode].rated) yield { ...row, contest_id: contest_id!, score: score! };
  }
}
