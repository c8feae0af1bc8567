import { isDeepStrictEqual } from "node:util";
import type { Generated } from "kysely";
import type { OutcomeKind, OutcomeValue } from "../../../shared/protocol/outcomes.ts";
import { isOneOf } from "../../platform/database/lists.ts";
import type { Tx } from "../../platform/database/store.ts";
import { inBatches } from "../../platform/pacing/pace.ts";
import { announce } from "./ledger.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** Every value that an outcome has had. */
    outcomes: {
      id: Generated<number>;
      player_id: string;
      kind: OutcomeKind;
      subject: string;
      /** From 1. */
      revision: number;
      /** JSON, as is `previous`. Null once it is withdrawn. */
      value: string | null;
      previous: string | null;
      recorded_at: number;
    };
  }
}

/** How a contest or a pack stands for one player. */
export type Outcome = {
  [Kind in OutcomeKind]: {
    readonly kind: Kind;
    /** Tells it from the player's other outcomes of its kind. */
    readonly subject: string;
    readonly playerId: string;
    /** Null if there is none, or none any longer. */
    readonly value: OutcomeValue<Kind> | null;
  };
}[OutcomeKind];

/**
 * Tells the studio's back end, through the feed, of each outcome that is new or differs from what it was last told.
 * So it is safe to repeat. Give it the transaction that decides them, and each outcome at most once.
 */
export async function recordOutcomes(tx: Tx, outcomes: readonly Outcome[], now: number): Promise<void> {
  for (const batch of inBatches(outcomes)) {
    const told = await tx.db
      .selectFrom("outcomes")
      .select(["player_id", "kind", "subject", "revision", "value"])
      .where(isOneOf(batch.map(keyOf)))
      .orderBy("revision")
      .execute();
    const latest = new Map(told.map((row) => [keyText(row), row]));
    const rows = batch.flatMap((outcome) => {
      const key = keyOf(outcome);
      const { revision = 0, value: previous = null } = latest.get(keyText(key)) ?? {};
      if (isDeepStrictEqual(outcome.value, previous && JSON.parse(previous))) return [];
      const value = outcome.value && JSON.stringify(outcome.value);
      return { ...key, revision: revision + 1, value, previous, recorded_at: now };
    });
    if (rows.length === 0) continue;
    const stored = await tx.db.insertInto("outcomes").values(rows).returning("id").execute();
    await announce(
      tx,
      stored.map(({ id }) => id).sort((a, b) => a - b),
      now,
    );
  }
}

interface Key {
  readonly player_id: string;
  readonly kind: OutcomeKind;
  readonly subject: string;
}

function keyOf({ playerId, kind, subject }: Outcome): Key {
  return { player_id: playerId, kind, subject };
}

function keyText({ player_id, kind, subject }: Key): string {
  return `${player_id} ${kind} ${subject}`;
}
