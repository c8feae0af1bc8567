import type { Client } from "fairdeal-client";
import type { Deployment } from "./deployment.ts";
import { ensure } from "./stopwatch.ts";
import type { Stopwatch } from "./stopwatch.ts";
import type { World } from "./world.ts";

const GAME = "ball-sort";
const SAMPLES = 5;

export async function timeHistory(
  watch: Stopwatch,
  { account, dailies }: Client,
  { history }: World,
): Promise<void> {
  const reads = {
    "A page of history": () => account.history(),
    "History, filtered to a mode never played": () => account.history({ mode: "duel" }),
    "A player's open sessions": () => account.openSessions(),
  };
  for (const [feature, read] of Object.entries(reads))
    await watch.time(`${feature} (games)`, history, read, SAMPLES);
  async function statistics(): Promise<void> {
    const { ranked } = (await account.statistics()).find(({ game }) => game === GAME)!;
    ensure(ranked.played === history, "every game to be counted");
  }
  await watch.time("A player's statistics, the first time (games)", history, statistics);
  await watch.time("A player's statistics, after that (games)", history, statistics, SAMPLES);
  const days = history / 10;
  async function streaks(): Promise<void> {
    ensure((await dailies.get(GAME)).streaks?.played.best === days, "an unbroken streak");
  }
  await watch.time("Today's daily, with the player's streaks (days)", days, streaks, SAMPLES);
  await watch.time("Export a player's data (games)", history, () => account.export());
}

/** Leaves the player deleted, and their results void. */
export async function timeRemoval(
  watch: Stopwatch,
  { operator, store }: Deployment,
  client: Client,
  { history }: World,
): Promise<void> {
  const { id } = client.player;
  const best = (await client.rank(GAME))!.sessionId!;
  await watch.time("Void a player's best result (games)", history, () => operator.voidResult(best));
  await watch.time("Ban a player and lift the ban (games)", history, () =>
    operator.ban(id).then(() => operator.unban(id)),
  );
  await watch.time("Delete a studio's user, signing every receipt again (games)", history, () =>
    client.account.delete(),
  );
  const { receipts } = await store.db
    .selectFrom("sessions")
    .select((eb) => eb.fn.count<number>("receipt").distinct().as("receipts"))
    .where("player_id", "=", id)
    .executeTakeFirstOrThrow();
  ensure(receipts >= history - 1, "each copy of the model game to have a receipt of its own");
  await watch.time("Void a player (games)", history, async () => {
    ensure((await operator.voidAllResults(id)).voided === history - 1, "every other result to be voided");
  });
}
