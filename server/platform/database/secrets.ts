import type { Db } from "./store.ts";

declare module "./tables.ts" {
  interface Tables {
    secrets: { name: string; value: string };
  }
}

/** The value stored under a name. Of nodes that start together, all get the first one's. */
export async function storedSecret(db: Db, name: string, generate: () => string): Promise<string> {
  await db
    .insertInto("secrets")
    .values({ name, value: generate() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const row = await db
    .selectFrom("secrets")
    .select("value")
    .where("name", "=", name)
    .executeTakeFirstOrThrow();
  return row.value;
}

export async function findSecret(db: Db, name: string): Promise<string | undefined> {
  return (await db.selectFrom("secrets").select("value").where("name", "=", name).executeTakeFirst())?.value;
}

export async function replaceSecret(db: Db, name: string, value: string): Promise<void> {
  await db.updateTable("secrets").set({ value }).where("name", "=", name).execute();
}

export async function deleteSecret(db: Db, name: string): Promise<void> {
  await db.deleteFrom("secrets").where("name", "=", name).execute();
}
