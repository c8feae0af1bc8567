import type { AuditEntry, AuditPage, AuditQuery, Remarks } from "../../../shared/protocol/admin.ts";
import type { Db } from "../database/store.ts";
import { pageOf } from "../http/paging.ts";
import { actingKey } from "./acting-key.ts";

/** Where an operator's decision about a player came from, and what they wrote with it. */
export interface Decision extends Remarks {
  readonly address: string;
}

export interface OperatorAction {
  readonly action: AuditEntry["action"];
  readonly at: number;
  /** Of the request, if it came over HTTP. */
  readonly address?: string | undefined;
  readonly playerId?: string;
  readonly subject?: string;
  readonly note?: string | undefined;
  /** Never a player's name or other text of theirs, which must go when their account does. */
  readonly details?: AuditEntry["details"];
}

/** Give it the transaction that does the action, so that neither is stored without the other. Gives the entry's id. */
export async function audit(
  db: Db,
  { action, at, address, playerId, subject, note, details = {} }: OperatorAction,
): Promise<number> {
  const { id } = await db
    .insertInto("audit_log")
    .values({
      action,
      at,
      address,
      operator: actingKey.getStore(),
      about_player: playerId,
      subject,
      note: note || null,
      details: JSON.stringify(details),
    })
    .returning("id")
    .executeTakeFirstOrThrow();
  return id;
}

/** Keeps the entry of an action that takes many transactions true to what has been committed. */
export async function auditProgress(db: Db, id: number, details: AuditEntry["details"]): Promise<void> {
  await db
    .updateTable("audit_log")
    .set({ details: JSON.stringify(details) })
    .where("id", "=", id)
    .execute();
}

/** A note may name the player, so it goes when their account does. */
export async function forgetNotes(db: Db, playerId: string): Promise<void> {
  await db.updateTable("audit_log").set({ note: null }).where("about_player", "=", playerId).execute();
}

/** Newest first. */
export async function readAudit(db: Db, { player, cursor, limit }: AuditQuery): Promise<AuditPage> {
  const rows = await db
    .selectFrom("audit_log")
    .leftJoin("players", "players.id", "audit_log.about_player")
    .selectAll("audit_log")
    .select("players.name")
    .$if(player !== undefined, (query) => query.where("about_player", "=", player!))
    .where("audit_log.id", "<", Number(cursor ?? Number.MAX_SAFE_INTEGER))
    .orderBy("audit_log.id", "desc")
    .limit(limit + 1)
    .execute();
  const { page, next } = pageOf(rows, limit, ({ id }) => id);
  return {
    entries: page.map(({ about_player, name, details, ...entry }) => ({
      ...entry,
      player: about_player === null ? null : { id: about_player, name },
      details: JSON.parse(details) as AuditEntry["details"],
    })),
    next,
  };
}
