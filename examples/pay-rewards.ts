// A studio's back end that pays coins from the feed. Run it with the server's URL, and a key in FEED_KEY.
import { DatabaseSync } from "node:sqlite";
import { Operator } from "fairdeal-client/operator";
import type { FeedOutcome, FeedResult } from "fairdeal-client/operator";

const [url = "http://localhost:2567", file = "coins.sqlite"] = process.argv.slice(2);
const db = new DatabaseSync(file, { timeout: 5000 });
db.exec(`
  create table if not exists wallets (user text primary key, coins integer);
  create table if not exists rewards (player text, cause text, user text, coins integer, primary key (player, cause));
  create table if not exists feed as select '0' as cursor`);

/** What an item is worth now. Nothing, if it has been voided or withdrawn. */
function coinsFor(item: FeedResult | FeedOutcome): number {
  if (!("kind" in item)) return item.status === "accepted" && item.outcome === "won" ? 10 : 0;
  if (item.value === null) return 0;
  if (item.kind === "pack") return 100;
  if (item.kind === "duel") return item.value.result === "won" ? 25 : 0;
  return [500, 200, 100][item.value.place - 1] ?? 0;
}

/** Pays, or takes back, the difference from what has been paid for the same cause. */
function settle(item: FeedResult | FeedOutcome): void {
  const cause = "kind" in item ? `${item.kind} ${item.subject}` : item.sessionId;
  // By `playerId`, since an account that has been deleted has no `userId`.
  const paid = db.prepare("select * from rewards where player = ? and cause = ?").get(item.playerId, cause);
  const user = paid?.["user"] ?? item.userId;
  const coins = coinsFor(item);
  const difference = coins - Number(paid?.["coins"] ?? 0);
  if (user === null || difference === 0) return;
  db.prepare("replace into rewards values (?, ?, ?, ?)").run(item.playerId, cause, user, coins);
  db.prepare(
    "insert into wallets values (?, ?) on conflict do update set coins = coins + excluded.coins",
  ).run(user, difference);
  console.log(`${user} ${difference > 0 ? "gets" : "gives back"} ${Math.abs(difference)}`);
}

const operator = new Operator(url, process.env["FEED_KEY"]!);
const cursor = String(db.prepare("select cursor from feed").get()!["cursor"]);
const include = ["league", "tournament", "duel", "pack"] as const;
for await (const { results, outcomes = [], next } of operator.followResults({ cursor, include })) {
  // The coins and the cursor are stored together, so a crash can pay nothing twice.
  db.exec("begin");
  for (const item of [...results, ...outcomes]) settle(item);
  db.prepare("update feed set cursor = ?").run(next);
  db.exec("commit");
}
