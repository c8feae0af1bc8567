import { setTimeout as sleep } from "node:timers/promises";
import type { Session } from "fairdeal-client";
import type { Db } from "../../server/platform/database/store.ts";
import { dealOf } from "../../server/play/sessions/row.ts";
import type { Random } from "../../shared/contract/random.ts";
import type { Position, Step } from "../../shared/contract/rules.ts";
import type { Solver } from "../../shared/contract/solver.ts";
import { solver as ballSort } from "../../shared/games/ball-sort/solver.ts";
import { solver as klondike } from "../../shared/games/klondike/solver.ts";
import { solver as pickAndMatch } from "../../shared/games/pick-and-match/solver.ts";
import { layOut } from "../../shared/session/deal.ts";
import type { SessionAction } from "../../shared/session/session.ts";
import type { Chance } from "../players/chance.ts";

export const SOLVERS: readonly Solver[] = [ballSort, pickAndMatch, klondike];

/** Brisk and uneven, and never under the 200 ms an action at which a result is held. */
const PACE = { leastMs: 200, usualExtraMs: 50, spread: 1 };

function waitOf(chance: Chance): number {
  return Math.round(PACE.leastMs + chance.around(PACE.usualExtraMs, PACE.spread));
}

/** A whole game by the simulated player that grades deals. It resigns when it sees no way on, or after `mostActions`. */
export function wholeGame(
  solver: Solver,
  start: Position,
  random: Random,
  mostActions = Infinity,
): SessionAction[] {
  const actions: SessionAction[] = [];
  let position = start;
  for (const action of solver.simulate(start, random).slice(0, mostActions)) {
    actions.push(action);
    position = (solver.game.reduce(position, action) as Step).position;
    if (solver.game.outcome(position) !== null) return actions;
  }
  return [...actions, { type: "resign" }];
}

/** The simulated players need a deal to run on, though they choose by what they have seen of it. */
export async function storedDeal(db: Db, { game }: Solver, sessionId: string): Promise<Position> {
  const row = await db
    .selectFrom("sessions")
    .select("deal")
    .where("id", "=", sessionId)
    .executeTakeFirstOrThrow();
  return layOut(game, dealOf(row).source);
}

export async function playAtPace(
  session: Session,
  actions: readonly SessionAction[],
  chance: Chance,
): Promise<void> {
  for (const action of actions) {
    await sleep(waitOf(chance));
    await act(session, action);
  }
}

export async function act(session: Session, action: SessionAction): Promise<void> {
  const reply = await session.act(action);
  if (!reply.ok) throw new Error(`${JSON.stringify(action)} was refused: ${reply.code}`);
}
