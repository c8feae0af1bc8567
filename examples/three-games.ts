// Plays a ranked game of each kind to its end, at a person's pace, and prints the three boards.
// Usage: npm run example -- [URL] [--boards]
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { connect } from "fairdeal-client";
import type { GameTypes, Session } from "fairdeal-client";
import { ballSortPlayer, klondikePlayer, pickAndMatchPlayer } from "./strategies.ts";
import type { Strategy } from "./strategies.ts";

const { values, positionals } = parseArgs({
  options: { boards: { type: "boolean" } },
  allowPositionals: true,
});
const newGuest = () => connect(positionals[0] ?? "http://localhost:2567", { name: "Example script" });

async function playOut<T extends GameTypes>(
  session: Session<T>,
  choose: Strategy<T>,
  leastMs = 400,
): Promise<void> {
  console.log(`Playing ${session.info.game}...`);
  while (session.result === null) {
    // A script that outplays people is held, so this one looks first and takes its time.
    await sleep(session.seq === 0 ? 2500 : leastMs + 1000 * Math.random() ** 2);
    const legal = session.legalActions();
    await session.act((legal.length > 0 && choose(session.view, legal)) || { type: "resign" });
    if (session.error) throw session.error;
  }
  const { outcome, reason, score, status } = await session.finished;
  console.log(
    `  ${session.info.game}: ${outcome} (${reason}) after ${session.seq} actions: ${score} points, ${status}`,
  );
}

const client = await newGuest();
if (!values.boards) {
  // A player has one ranked game open at a time, so it takes three to play them side by side.
  const [second, third] = [await newGuest(), await newGuest()];
  await Promise.all([
    client.play("ball-sort", { mode: "ranked" }).then((session) => playOut(session, ballSortPlayer())),
    // This one wastes no move, so at the same pace it would play like an expert.
    second
      .play("pick-and-match", { mode: "ranked" })
      .then((session) => playOut(session, pickAndMatchPlayer, 750)),
    third.play("klondike", { mode: "ranked" }).then((session) => playOut(session, klondikePlayer())),
  ]);
  await Promise.all([second.close(), third.close()]);
}
for (const game of ["ball-sort", "pick-and-match", "klondike"] as const) {
  console.log(`\n${game}`);
  for (const { rank, name, score } of (await client.leaderboard(game)).entries)
    console.log(`  ${rank}. ${name}  ${score}`);
}
await client.close();
