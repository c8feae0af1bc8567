import { sql } from "kysely";
import { slicesOf } from "../platform/database/pages.ts";
import type { Store } from "../platform/database/store.ts";
import { nameKey } from "./names.ts";
import type { PlayerRow } from "./tables.ts";

const LAST_CODE_POINT = "\u{10ffff}";

/** Exact ids and sign-in names first, then display names that start with the text, then either name with it anywhere. */
export async function searchPlayers(store: Store, text: string, limit: number): Promise<PlayerRow[]> {
  const key = nameKey(text);
  const id = text.replaceAll("\0", "").trim();
  const players = store.db.selectFrom("players").selectAll().limit(limit);
  const found = new Map<string, PlayerRow>();
  async function fills(query: typeof players): Promise<boolean> {
    for (const row of await query.execute()) if (found.size < limit) found.set(row.id, row);
    return found.size === limit;
  }

  const exact = players.where((eb) =>
    eb("id", "=", id).or("external_id", "=", id).or("claimed_key", "=", key),
  );
  const starting = players
    .where("name_key", ">=", key)
    .where("name_key", "<", key + LAST_CODE_POINT)
    .orderBy("name_key");
  if ((await fills(exact)) || (await fills(starting))) return [...found.values()];

  // An index of the parts of names would cost every new guest more than this costs the rare search.
  const pattern = `%${key.replace(/[%_!]/g, "!$&")}%`;
  const containing = players.where(
    sql<boolean>`(name_key like ${pattern} escape '!' or claimed_key like ${pattern} escape '!')`,
  );
  for await (const slice of slicesOf(store, "players")) if (await fills(containing.where(slice))) break;
  return [...found.values()];
}
