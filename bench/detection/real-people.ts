import { readFile } from "node:fs/promises";
import * as z from "zod/mini";
import { BUILT_IN_NORMS } from "../../server/fair-play/evidence/norms.ts";
import type { Game } from "../../shared/contract/game.ts";
import { standardScore } from "../../shared/contract/score.ts";
import { endingOf } from "../players/ending.ts";
import { Account } from "./account.ts";

/** For each person, their attempts at a puzzle with nothing hidden: the milliseconds before each move. */
const peopleSchema = z.array(
  z.object({ games: z.array(z.object({ par: z.int(), won: z.boolean(), waits: z.array(z.number()) })) }),
);

/** Stands in for a puzzle of which only the number of moves is known. */
function puzzleOf(length: number, won: boolean): Game {
  type Counted = { moves: number };
  const puzzle = {
    presets: { only: { rankedSeconds: 3600 } },
    defaultPreset: "only",
    level: { schema: z.unknown(), toPosition: () => ({ moves: 0, secret: null }) },
    reduce: ({ moves }: Counted) => ({
      ok: true,
      position: { moves: moves + 1 },
      events: [],
      revealed: false,
    }),
    outcome: ({ moves }: Counted) =>
      moves < length ? null : { outcome: won ? "won" : "lost", reason: "over" },
    progress: ({ moves }: Counted) => moves / length,
    score: (_: Counted, tally: Parameters<Game["score"]>[1]) =>
      standardScore(1, tally, { move: 20, undo: 50 }),
  };
  return puzzle as unknown as Game;
}

/** Each person's attempts as one account's, with every wait multiplied by `scale`. */
export async function realPeople(file: string, scale: number): Promise<Account[]> {
  return peopleSchema.parse(JSON.parse(await readFile(file, "utf8"))).map(({ games }) => {
    const account = new Account();
    for (const [number, { par, won, waits }] of games.entries()) {
      let at = 0;
      const log = waits.map((wait, index) => ({
        action: { type: `move ${index}` },
        at: (at += scale * wait),
      }));
      const deal = { game: puzzleOf(waits.length, won), source: { level: {} }, par };
      account.add(endingOf(String(number), deal, log), BUILT_IN_NORMS);
    }
    return account;
  });
}
