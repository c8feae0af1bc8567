import { sql } from "kysely";
import {
  blockedWordsChangedSchema,
  blockedWordsChangeSchema,
  blockedWordsPageSchema,
  blockedWordsQuerySchema,
} from "../../../shared/protocol/names.ts";
import type { BlockedWordsChanged } from "../../../shared/protocol/names.ts";
import { audit } from "../../platform/audit/audit.ts";
import type { Core } from "../../platform/core.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { pageOf } from "../../platform/http/paging.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import { wordsOf } from "./spelling.ts";

/** More than the public lists hold. A name is compared only with the words that begin with one of its letters. */
const MAX_WORDS = 50_000;

/** Whether one reading of a name holds one of the operator's words. Nothing is cached, so every node agrees. */
export async function hasBlockedWord(db: Db, readings: readonly string[][]): Promise<boolean> {
  const letters = readings.map((words) => words.join("")).join(" ");
  const candidates = await db
    .selectFrom("blocked_words")
    .select(["letters", "word"])
    .where("initial", "in", [...new Set(` ${letters}`)])
    // A word's letters hold no wildcard.
    .where(sql<boolean>`cast(${letters} as text) like '%' || letters || '%'`)
    .execute();
  return candidates.some((blocked) => readings.some((words) => holds(words, blocked)));
}

/** It must begin and end where words of the name do, except at an end that has a star. */
function holds(words: readonly string[], { letters, word }: { letters: string; word: string }): boolean {
  const name = words.join("");
  let length = 0;
  const edges = new Set([0, ...words.map((each) => (length += each.length))]);
  for (let at = name.indexOf(letters); at >= 0; at = name.indexOf(letters, at + 1)) {
    const begins = /^[*＊]/.test(word) || edges.has(at);
    if (begins && (/[*＊]$/.test(word) || edges.has(at + letters.length))) return true;
  }
  return false;
}

/** By their letters, so that two spellings of one word are one entry. Blank lines are passed over. */
function entriesOf(field: string, words: readonly string[]): Map<string, string> {
  const entries = new Map(words.filter(Boolean).map((word) => [wordsOf(word).join(""), word]));
  if (entries.has(""))
    throw new ApiError("request.invalid", `${field}: "${entries.get("")}" has no letter, digit or emoji`);
  return entries;
}

async function change(
  { db }: Tx,
  add: readonly string[],
  remove: readonly string[],
): Promise<BlockedWordsChanged> {
  const [adding, removing] = [entriesOf("add", add), entriesOf("remove", remove)];
  const count = async (): Promise<number> =>
    Number((await db.selectFrom("blocked_words").select(db.fn.countAll().as("n")).executeTakeFirst())!.n);
  const before = await count();
  if (removing.size > 0)
    await db
      .deleteFrom("blocked_words")
      .where("letters", "in", [...removing.keys()])
      .execute();
  const kept = await count();
  if (adding.size > 0) {
    await db
      .insertInto("blocked_words")
      .values([...adding].map(([letters, word]) => ({ letters, word, initial: Array.from(letters)[0]! })))
      .onConflict((conflict) => conflict.column("letters").doUpdateSet({ word: sql`excluded.word` }))
      .execute();
  }
  const total = await count();
  if (total > MAX_WORDS)
    throw new ApiError("request.invalid", `add: the list may have ${MAX_WORDS} words at most`);
  return { added: total - kept, removed: before - kept, total };
}

export function blockedWordRoutes({ store, clock }: Pick<Core, "store" | "clock">): Route[] {
  const list = { path: "/v1/admin/blocked-words", access: "operator", roles: ["moderate"] } as const;
  return [
    route({
      ...list,
      method: "get",
      summary: "List the words that you have blocked in names",
      query: blockedWordsQuerySchema,
      reply: blockedWordsPageSchema,
      async handle({ query: { cursor = "", limit } }) {
        const rows = await store.db
          .selectFrom("blocked_words")
          .select(["letters", "word"])
          .where("letters", ">", cursor)
          .orderBy("letters")
          .limit(limit + 1)
          .execute();
        const { page, next } = pageOf(rows, limit, ({ letters }) => letters);
        return { words: page.map(({ word }) => word), next };
      },
    }),
    route({
      ...list,
      method: "post",
      summary: "Block words in new names, or allow them again",
      body: blockedWordsChangeSchema,
      reply: blockedWordsChangedSchema,
      handle: ({ body, address, keep }) =>
        store.transaction(async (tx) => {
          const changed = await change(tx, body.add, body.remove);
          await audit(tx.db, { action: "blocked_words.change", at: clock.now(), address, details: changed });
          return keep(tx, changed);
        }),
    }),
  ];
}
