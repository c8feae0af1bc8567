import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import Database from "better-sqlite3";
import { operatorOf } from "../admin/operator.ts";
import {
  connectMany,
  correct,
  DAY,
  GAME,
  HOUR,
  play,
  repeatOneDeal,
  startAt,
} from "../boards/still-server.ts";
import { until } from "../harness/wait.ts";

const SAMPLE = "examples/pay-rewards.ts";

test("the docs' sample pays once, across a crash and a hold, and takes rewards back from an account that has been deleted", async () => {
  expect(readFileSync("docs/results-feed.md", "utf8")).toContain(readFileSync(SAMPLE, "utf8"));
  const server = await startAt("2030-05-15T12:00Z");
  const operator = operatorOf(server);
  const { key } = await operator.keys.create({ name: "payouts", roles: ["feed"] });
  const file = join(server.storage.data, "coins.sqlite");
  const coins = new Database(file);

  /** Runs the sample to the feed's end, and kills it. */
  async function wallets() {
    const { next } = await operator.results();
    const args = ["--conditions=fairdeal-source", "--no-warnings", SAMPLE, server.url, file];
    const sample = spawn(process.execPath, args, {
      env: { FEED_KEY: key },
      stdio: ["ignore", "ignore", "inherit"],
    });
    const hasFeed = coins.prepare("select 1 from sqlite_schema where name = 'feed'");
    await until(
      () => hasFeed.get() && coins.prepare("select cursor from feed").pluck().get() === next,
    ).finally(() => sample.kill("SIGKILL"));
    await once(sample, "exit");
    return Object.fromEntries(coins.prepare("select user, coins from wallets").raw().all());
  }

  try {
    await repeatOneDeal(server);
    const [ann, bob] = await connectMany(server, 2);
    const endsAt = server.clock.now() + HOUR;
    const { id } = await operator.createTournament({ name: "Cup", game: GAME, rounds: 1, endsAt });
    const round = { mode: "tournament", tournament: id };
    const cheated = await play(server, ann, "fast", round);
    const doubted = await play(server, bob, "slow", round);
    for (const [user, { player }] of Object.entries({ ann, bob }))
      await server.db.updateTable("players").set({ external_id: user }).where("id", "=", player.id).execute();
    await server.advance(HOUR);
    await server.advance(DAY);
    expect(await wallets()).toEqual({ ann: 510, bob: 210 });

    await correct(server, doubted.id, "held");
    expect(await wallets()).toEqual({ ann: 510, bob: 200 });
    await correct(server, doubted.id, "accepted");
    expect(await wallets()).toEqual({ ann: 510, bob: 210 });

    await ann.account.delete();
    await operator.voidResult(cheated.id);
    await operator.amendTournament(id);
    await server.advance(0);
    expect((await operator.results()).results.at(-1)).toMatchObject({ status: "void", userId: null });
    expect(await wallets()).toEqual({ ann: 0, bob: 510 });

    coins.exec("update feed set cursor = '0'");
    expect(await wallets()).toEqual({ ann: 0, bob: 510 });
  } finally {
    coins.close();
    await server.stop();
  }
}, 90_000);
