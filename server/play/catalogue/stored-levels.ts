import type { Db } from "../../platform/database/store.ts";
import { inTimedBatches, paced } from "../../platform/pacing/pace.ts";
import type { PackLevel } from "./offer.ts";
import type { LevelFacts, Outline, OutlinedLevel } from "./outline.ts";

export interface ProvenLevel {
  readonly content: string;
  /** JSON. */
  readonly level: string;
  readonly facts: LevelFacts;
}

/** The level itself, as a deal's source takes it. It stays stored after it has left its pack. */
export async function readLevel(db: Db, { content }: Pick<PackLevel, "content">): Promise<unknown> {
  const { level } = await db
    .selectFrom("catalogue_levels")
    .select("level")
    .where("content", "=", content)
    .executeTakeFirstOrThrow();
  return JSON.parse(level);
}

async function readColumn(
  db: Db,
  column: "level" | "facts",
  contents: Iterable<string>,
): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for await (const batch of inTimedBatches([...new Set(contents)])) {
    const rows = await db
      .selectFrom("catalogue_levels")
      .select(["content", `${column} as text`])
      .where("content", "in", batch)
      .execute();
    for (const { content, text } of rows) found.set(content, text);
  }
  return found;
}

/** Of those that have been published before. */
export async function readFacts(db: Db, contents: Iterable<string>): Promise<Map<string, LevelFacts>> {
  const facts = new Map<string, LevelFacts>();
  for await (const [content, text] of paced(await readColumn(db, "facts", contents)))
    facts.set(content, JSON.parse(text) as LevelFacts);
  return facts;
}

/** A few to a commit, ahead of the revision that names them, so that no player's action waits behind them. */
export async function storeLevels(db: Db, levels: readonly ProvenLevel[]): Promise<void> {
  for await (const batch of inTimedBatches(levels)) {
    await db
      .insertInto("catalogue_levels")
      .values(batch.map(({ content, level, facts }) => ({ content, level, facts: JSON.stringify(facts) })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/** A revision's document as JSON, in pieces. Its levels are put in as they are stored, without being parsed. */
export async function* documentText(db: Db, outline: Outline): AsyncGenerator<string> {
  const packs: OutlinedLevel[][] = [];
  // No name or title has a control character.
  const gap = "\0";
  const skeleton = JSON.stringify(outline, function (this: object, key, value: unknown) {
    if (key === "levels" && Array.isArray(value) && "unlock" in this)
      return (packs.push(value as OutlinedLevel[]), gap);
    return key === "edition" && isPreset(outline, this) ? undefined : value;
  });
  for (const [index, piece] of skeleton.split(JSON.stringify(gap)).entries()) {
    yield piece;
    if (index === packs.length) return;
    let separator = "[";
    for await (const batch of inTimedBatches(packs[index]!)) {
      const texts = await readColumn(
        db,
        "level",
        batch.map(({ content }) => content),
      );
      yield (
        separator +
        batch.map(({ content, labels }) => joined(JSON.stringify(labels), texts.get(content)!)).join()
      );
      separator = ",";
    }
    yield "]";
  }
}

function isPreset({ games }: Outline, entry: object): boolean {
  return Object.values(games).some(({ presets = {} }) => Object.values<object>(presets).includes(entry));
}

/** Of two JSON objects, of which the second is not empty. */
function joined(first: string, second: string): string {
  return first === "{}" ? second : `${first.slice(0, -1)},${second.slice(1)}`;
}
