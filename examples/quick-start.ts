import { connect } from "fairdeal-client";

const client = await connect(process.argv[2] ?? "http://localhost:2567", { name: "Quick start" });
const session = await client.play("klondike", { mode: "ranked" });
session.on("view", (view) => console.log("waste:", view.waste.join(" ")));

const reply = await session.act({ type: "draw" }); // shown at once, resolved once it is stored
console.log(reply, session.legalActions().length, "legal actions");

await session.act({ type: "resign" });
const { outcome, score, status } = await session.finished;
console.log(outcome, score, status);

console.table((await client.leaderboard("klondike")).entries, ["rank", "name", "score"]);
await client.close();
