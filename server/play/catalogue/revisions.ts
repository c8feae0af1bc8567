import type { Revision, RevisionPage, RevisionsQuery } from "../../../shared/protocol/catalogue.ts";
import { audit } from "../../platform/audit/audit.ts";
import type { Db, Store } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { pageOf } from "../../platform/http/paging.ts";
import type { Outline, StoredEdition } from "./outline.ts";

export interface NewRevision extends Revision {
  readonly digest: string;
  readonly outline: Outline;
  /** Those that it is the first to have. */
  readonly editions: readonly StoredEdition[];
  readonly address: string | undefined;
}

/** Gives false if another node has taken its number first. */
export function storeRevision(store: Store, published: NewRevision): Promise<boolean> {
  const { editions, address, outline, changes, ...row } = published;
  return store.transaction(async ({ db }) => {
    const stored = await db
      .insertInto("catalogue_revisions")
      .values({ ...row, changes: JSON.stringify(changes), outline: JSON.stringify(outline) })
      .onConflict((conflict) => conflict.doNothing())
      .returning("revision")
      .executeTakeFirst();
    if (stored === undefined) return false;
    for (const each of editions) {
      const { game, name: preset, edition } = each;
      await db
        .insertInto("preset_editions")
        .values({ game, preset, edition, terms: JSON.stringify(each) })
        .execute();
    }
    await audit(db, {
      action: row.origin === "rollback" ? "catalogue.rollback" : "catalogue.publish",
      at: row.at,
      address,
      subject: String(row.revision),
      note: row.note ?? undefined,
      details: { changes: changes.length },
    });
    return true;
  });
}

/** 0 while there is none. */
export async function latestRevision(db: Db): Promise<number> {
  const { latest } = await db
    .selectFrom("catalogue_revisions")
    .select((eb) => eb.fn.max("revision").as("latest"))
    .executeTakeFirstOrThrow();
  return latest ?? 0;
}

export async function readOutline(db: Db, revision: number): Promise<Outline> {
  const { outline } = await db
    .selectFrom("catalogue_revisions")
    .select("outline")
    .where("revision", "=", revision)
    .executeTakeFirstOrThrow(() => new ApiError("catalogue.no_revision"));
  return JSON.parse(outline) as Outline;
}

export async function readEditions(db: Db): Promise<StoredEdition[]> {
  const rows = await db
    .selectFrom("preset_editions")
    .select("terms")
    .orderBy("preset")
    .orderBy("edition")
    .execute();
  return rows.map(({ terms }) => JSON.parse(terms) as StoredEdition);
}

/** Of the document that a server's `catalogue` option last published. */
export async function digestAtStart(db: Db): Promise<string | undefined> {
  const row = await db
    .selectFrom("catalogue_revisions")
    .select("digest")
    .where("origin", "=", "start")
    .orderBy("revision", "desc")
    .limit(1)
    .executeTakeFirst();
  return row?.digest;
}

/** Newest first. */
export async function readHistory(db: Db, { cursor, limit }: RevisionsQuery): Promise<RevisionPage> {
  const rows = await db
    .selectFrom("catalogue_revisions")
    .select(["revision", "at", "origin", "note", "changes"])
    .$if(cursor !== undefined, (query) => query.where("revision", "<", Math.min(Number(cursor), 2 ** 31 - 1)))
    .orderBy("revision", "desc")
    .limit(limit + 1)
    .execute();
  const { page, next } = pageOf(rows, limit, ({ revision }) => revision);
  const revisions = page.map((row) => ({ ...row, changes: JSON.parse(row.changes) as Revision["changes"] }));
  return { revisions, next };
}
