import type { HotQuery } from "../platform/database/hot-query.ts";
import { isOneOf } from "../platform/database/lists.ts";
import type { Db, Store, Tx } from "../platform/database/store.ts";
import type { LedgerEntry } from "../play/results/ledger.ts";
import type { FinishedRow } from "../play/sessions/row.ts";
import { hasStoodOut } from "./evidence/newcomers.ts";
import { isCounted } from "./evidence/record.ts";
import type { Win } from "./evidence/record.ts";
import { voteOf } from "./evidence/vote.ts";

export type DossierKey = Pick<FinishedRow, "player_id" | "game" | "preset">;

/** A player's record in one preset. */
export interface Dossier extends DossierKey {
  record: readonly Win[];
}

export function keyOf({ player_id, game, preset }: DossierKey): string {
  return `${player_id} ${game} ${preset}`;
}

export function parseDossier({ wins, player_id, game, preset }: DossierKey & { wins: string }): Dossier {
  return { player_id, game, preset, record: JSON.parse(wins) as Win[] };
}

const winsOf: HotQuery<DossierKey, { wins: string }> = (db, { player_id, game, preset }) =>
  db
    .selectFrom("dossiers")
    .select("wins")
    .where("player_id", "=", player_id)
    .where("game", "=", game)
    .where("preset", "=", preset);

export async function recordOf(
  store: Store,
  { player_id, game, preset }: DossierKey,
): Promise<readonly Win[]> {
  const key = { player_id, game, preset };
  return parseDossier({ ...key, wins: (await store.first(winsOf, key))?.wins ?? "[]" }).record;
}

/** By `keyOf`, with an empty one for each key that has none. */
export async function readDossiers(db: Db, rows: readonly DossierKey[]): Promise<Map<string, Dossier>> {
  const keys = new Map(
    rows.map(({ player_id, game, preset }) => [
      keyOf({ player_id, game, preset }),
      { player_id, game, preset },
    ]),
  );
  if (keys.size === 0) return new Map();
  const stored = await db
    .selectFrom("dossiers")
    .selectAll()
    .where(isOneOf([...keys.values()]))
    .execute();
  const all = [...Array.from(keys.values(), (key) => ({ ...key, wins: "[]" })), ...stored];
  return new Map(all.map((row) => [keyOf(row), parseDossier(row)]));
}

/** `tx` must come from the ledger. */
export async function saveDossiers({ db }: Tx, dossiers: readonly Dossier[]): Promise<void> {
  if (dossiers.length === 0) return;
  const rows = dossiers.map(({ record, ...key }) => {
    const vote = voteOf(record);
    const counting = record.filter(({ state }) => isCounted(state));
    return {
      ...key,
      wins: JSON.stringify(record),
      best: Math.max(0, ...counting.map(({ score }) => score)),
      stood_out: Number(hasStoodOut(record)),
      vote: vote && JSON.stringify(vote),
    };
  });
  await db
    .insertInto("dossiers")
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(["player_id", "game", "preset"]).doUpdateSet((eb) => ({
        wins: eb.ref("excluded.wins"),
        best: eb.ref("excluded.best"),
        stood_out: eb.ref("excluded.stood_out"),
        vote: eb.ref("excluded.vote"),
      })),
    )
    .execute();
}

/** Marks an operator's decisions, which the measure then leaves alone. Its own lifting is in the dossier already. */
export async function noteDecisions(tx: Tx, entries: readonly LedgerEntry[]): Promise<void> {
  const rows = entries
    .filter(({ previousStatus, row }) => previousStatus !== null && row.status !== "held")
    .map(({ row }) => row);
  const statuses = new Map(rows.map(({ id, status }) => [id, status]));
  const decided = (win: Win): Win => {
    const status = statuses.get(win.id);
    if (status === "void") return { ...win, state: "voided" };
    return status === "accepted" && win.state !== "lifted" ? { ...win, state: "cleared" } : win;
  };
  const dossiers = [...(await readDossiers(tx.db, rows)).values()];
  await saveDossiers(
    tx,
    dossiers
      .filter(({ record }) => record.some(({ id }) => statuses.has(id)))
      .map((dossier) => ({ ...dossier, record: dossier.record.map(decided) })),
  );
}
