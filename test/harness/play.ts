import type { Session } from "fairdeal-client";
import { loadSolver } from "../../server/play/catalogue/catalogue.ts";
import { timeBudget } from "../../server/play/dealer/budget.ts";
import type { TestServer } from "./server.ts";

/** A winning line from where a session stands, found with the server's knowledge of the hidden pieces. */
export async function winningLine(server: TestServer, session: Session) {
  const { sessions, core } = server.services;
  const { position } = await sessions.storedState((await sessions.find(session.id))!);
  const solver = await loadSolver(core.games.modules.find(({ game }) => game.name === session.info.game)!);
  const solution = solver.solve(position, timeBudget(60_000));
  if (solution.verdict !== "winnable") throw new Error(`The position is ${solution.verdict}.`);
  return solution.actions;
}

/** Plays actions at a person's uneven pace, by moving the server's clock rather than by waiting. */
export async function playLine(
  server: TestServer,
  session: Session,
  actions: readonly { type: string }[],
  meanMs = 900,
) {
  for (const [index, action] of actions.entries()) {
    server.clock.advance(Math.round(meanMs * (0.5 + ((index * 7) % 11) / 10)));
    const reply = await session.act(action);
    if (!reply.ok) throw new Error(`${JSON.stringify(action)} was refused: ${reply.code}`);
  }
}

export async function win(server: TestServer, session: Session, meanMs?: number) {
  await playLine(server, session, await winningLine(server, session), meanMs);
  return session.finished;
}

export async function resign(session: Session) {
  await session.act({ type: "resign" });
  return session.finished;
}
