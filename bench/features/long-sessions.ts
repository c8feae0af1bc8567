import type { Client, Session } from "fairdeal-client";
import type { Db } from "../../server/platform/database/store.ts";
import { logText } from "../../server/play/journal/log-text.ts";
import type { Position, Step } from "../../shared/contract/rules.ts";
import type { Solver } from "../../shared/contract/solver.ts";
import { solver } from "../../shared/games/klondike/solver.ts";
import type { LogEntry } from "../../shared/session/session.ts";
import { Chance } from "../players/chance.ts";
import { act, storedDeal } from "../real-play/players.ts";
import { ensure } from "./stopwatch.ts";
import type { Stopwatch } from "./stopwatch.ts";

const SAMPLES = 3;
const KLONDIKE: Solver = solver;

export interface LongSessions {
  readonly actions: number;
  readonly ids: readonly string[];
}

export async function openSessions(client: Client, actions: number): Promise<LongSessions> {
  const ids: string[] = [];
  while (ids.length < SAMPLES) {
    const session = await client.play("klondike");
    session.close();
    ids.push(session.id);
  }
  return { actions, ids };
}

/** Gives the sessions of a stopped server logs of aimless play. A socket's rate limit would make that take minutes. */
export async function lengthen(db: Db, { actions, ids }: LongSessions): Promise<void> {
  const { game } = KLONDIKE;
  for (const id of ids) {
    const chance = new Chance(id);
    const log: LogEntry[] = [];
    let position: Position = await storedDeal(db, KLONDIKE, id);
    const start = position;
    while (log.length < actions) {
      const action = chance.pick(game.legalActions(position));
      position = (game.reduce(position, action) as Step).position;
      log.push({ action, at: log.length });
      if (game.outcome(position) !== null) [position, log.length] = [start, 0];
    }
    await db
      .insertInto("log_chunks")
      .values({ session_id: id, lines: logText(log) })
      .execute();
  }
}

export async function timeResume(
  watch: Stopwatch,
  client: Client,
  feature: string,
  { actions, ids }: LongSessions,
): Promise<Session[]> {
  const sessions: Session[] = [];
  await watch.time(
    feature,
    actions,
    async (sample) => sessions.push(await client.resume(ids[sample]!)),
    SAMPLES,
  );
  ensure(
    sessions.every(({ seq }) => seq === actions),
    "whole logs",
  );
  return sessions;
}

export async function timeLatePlay(watch: Stopwatch, sessions: readonly Session[]): Promise<void> {
  const actions = sessions[0]!.seq;
  await watch.time(
    "Undo, late in a session (actions)",
    actions,
    (sample) => act(sessions[sample]!, { type: "undo" }),
    SAMPLES,
  );
  await watch.time(
    "A hint, late in a session (actions)",
    actions,
    (sample) => sessions[sample]!.hint(),
    SAMPLES,
  );
  await timeSettling(watch, "Settle a long session (actions)", sessions);
}

export async function timeSettling(
  watch: Stopwatch,
  feature: string,
  sessions: readonly Session[],
): Promise<void> {
  await watch.time(
    feature,
    sessions[0]!.seq,
    (sample) => act(sessions[sample]!, { type: "resign" }).then(() => sessions[sample]!.finished),
    SAMPLES,
  );
}
