// The process of the one account that does its worst. It answers each order with how much it has sent.
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { ABUSES, leave, prepare } from "./abuses.ts";
import { Account } from "./account.ts";

export interface HogOrder {
  readonly abuses: readonly string[];
  readonly seconds: number;
  readonly leave?: boolean;
}

const account = new Account(process.argv[2]!);
const stock = await prepare(account);

async function abuse(name: string): Promise<void> {
  const { atOnce, begin } = ABUSES[name]!;
  const round = begin(account, stock);
  let turn = 0;
  const loops = Array.from({ length: atOnce }, async () => {
    // A refusal is an answer like any other.
    while (!account.patience.aborted) await round(turn++).catch(() => sleep(0));
  });
  await Promise.all(loops);
}

process.on("message", async (order: HogOrder) => {
  account.sent = 0;
  account.patience = AbortSignal.timeout(order.seconds * 1000);
  setMaxListeners(0, account.patience);
  await Promise.all(order.abuses.map((name) => abuse(name)));
  if (order.leave) await leave(account);
  process.send!(account.sent);
});
process.on("disconnect", () => process.exit());
process.send!(0);
