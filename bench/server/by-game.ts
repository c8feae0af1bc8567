import { figure, markdownTable, median } from "../report.ts";
import { CONTENDERS, FEW_DEALS } from "./contender.ts";
import type { Play } from "./contender.ts";
import { Load } from "./load.ts";
import { MeasuredServer } from "./measured-server.ts";
import { PRESETS, VARIED_GAMES } from "./varied-play.ts";

const PLAYS: readonly Play[] = ["draws", ...VARIED_GAMES];
const SESSIONS_EACH = 500;
/** 2,000 actions a second. */
const EVERY_MS = 250;
const SECONDS = 1.5;
/** Enough for the median to pass over a turn that meets a full collection, and one that meets the sorting of the journal. */
const TURNS = 5;

/** Each game's action beside Klondike's draw. They take turns on one server, so that a slow minute slows them alike. */
export async function benchGames({ quick }: { quick: boolean }): Promise<string> {
  const { server: command, client } = CONTENDERS.fairdeal;
  const server = await MeasuredServer.start(command, FEW_DEALS);
  const load = new Load();
  const costs = PLAYS.map((): number[] => []);
  try {
    await load.enrol({ client, urls: [server.url], sessions: SESSIONS_EACH * PLAYS.length, plays: PLAYS });
    await load.join();
    await server.settle();
    await load.play({ seconds: 6 });
    for (let round = 0; round < (quick ? 1 : TURNS); round++) {
      for (const [index, only] of PLAYS.entries()) {
        const before = await server.read();
        const { length } = await load.play({ seconds: SECONDS, everyMs: EVERY_MS, only });
        costs[index]!.push(((await server.read()).cpu - before.cpu) / length);
      }
    }
  } finally {
    load.stop();
    await server.stop();
  }
  return markdownTable(
    ["Play", "µs CPU per action", "Least and most", "Against the draw"],
    PLAYS.map((play, index) => {
      const own = costs[index]!;
      return [
        play === "draws" ? "Klondike's draw" : `${play} \`${PRESETS[play]}\``,
        figure(median(own)),
        `${figure(Math.min(...own))} to ${figure(Math.max(...own))}`,
        (median(own) / median(costs[0]!)).toFixed(2),
      ];
    }),
  );
}
