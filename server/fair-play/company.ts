import type { Core } from "../platform/core.ts";
import type { Db } from "../platform/database/store.ts";
import { DAY_MS } from "../platform/time/durations.ts";
import type { Dossier } from "./dossiers.ts";
import { isBadCompany, isRemarkable } from "./evidence/newcomers.ts";
import { leadingFrom } from "./evidence/norms.ts";
import type { Norms } from "./evidence/norms.ts";
import { judge } from "./evidence/verdict.ts";
import type { Verdict } from "./evidence/verdict.ts";

/** Accounts that were made this near in time, at one address, may be one player's. */
const TOGETHER_MS = 7 * DAY_MS;
/** Bounds the work for an address that many share. */
export const NEIGHBOURS_READ = 100;
/** Those are sought among this many, since most accounts that a busy address makes never win in a given preset. */
const ACCOUNTS_READ = 1000;

/** The verdict on a record, in the light of the other new accounts at its player's address. */
export async function verdictOn(
  { settings }: Core,
  db: Db,
  dossier: Dossier,
  norms: Norms,
): Promise<Verdict> {
  const alone = judge(dossier.record, norms);
  if (!settings.addressLimits || !alone.wins.some((win) => isRemarkable(win, norms))) return alone;
  return isBadCompany(await companyOf(db, dossier, norms)) ? judge(dossier.record, norms, true) : alone;
}

/** Of the other new accounts at a player's address that have won in this preset. */
export async function companyOf(
  db: Db,
  { player_id, game, preset }: Dossier,
  norms: Norms,
): Promise<{ accounts: number; remarkable: number }> {
  const own = await db
    .selectFrom("players")
    .select(["source", "created_at", "established_at"])
    .where("id", "=", player_id)
    .executeTakeFirst();
  if (!own?.source || own.established_at !== null) return { accounts: 0, remarkable: 0 };
  const neighbours = db
    .selectFrom("players")
    .select(["id", "created_at"])
    .where("source", "=", own.source)
    .where((eb) => eb.between("created_at", own.created_at - TOGETHER_MS, own.created_at + TOGETHER_MS))
    .where("id", "<>", player_id)
    .orderBy("created_at", "desc")
    .limit(ACCOUNTS_READ)
    .as("neighbours");
  const rows = await db
    .selectFrom(neighbours)
    .innerJoin("dossiers", "player_id", "neighbours.id")
    .select(["best", "stood_out"])
    .where((eb) => eb.and({ game, preset }))
    .orderBy("created_at", "desc")
    .limit(NEIGHBOURS_READ)
    .execute();
  const leading = leadingFrom(norms);
  const remarkable = rows.filter(({ best, stood_out }) => stood_out === 1 || best >= leading);
  return { accounts: rows.length, remarkable: remarkable.length };
}
