import type { Game } from "../contract/game.ts";
import { FIRST_SCORING, SCORING } from "../contract/score.ts";
import { atVersion, versionsOf } from "../contract/versions.ts";
import { parseReadably } from "../levels/parse.ts";
import { MODES } from "../protocol/modes.ts";
import { parseAction } from "../session/action.ts";
import { committedSeed, layOut } from "../session/deal.ts";
import { atTime, beginSession, replayLog, timeoutOf } from "../session/session.ts";
import type { Advance, LogEntry, SessionAction, SessionState, Terms } from "../session/session.ts";
import { fault, quoted } from "./fault.ts";
import type { Fault } from "./fault.ts";
import type { Replay } from "./format.ts";

export interface PlayedBack {
  readonly ok: true;
  readonly game: Game;
  readonly terms: Terms;
  readonly first: SessionState;
  /** After the last action, and after the timeout if the actions leave the session open. */
  readonly last: SessionState;
}

/** Deals a replay again and runs its actions through the session reducer. */
export function playBack(
  replay: Replay,
  games: readonly Game[],
  onStep?: (action: SessionAction, step: Advance) => void,
): PlayedBack | Fault {
  const { deal, actions, times, timeLimitMs, extensionMs, par, scoring = FIRST_SCORING } = replay;
  const latest = games.find(({ name }) => name === replay.game);
  if (latest === undefined) return fault("replay.unsupported", `This verifier has no game "${replay.game}".`);
  const game = atVersion(latest, replay.rulesVersion);
  if (game === undefined) {
    const known = versionsOf(latest).map(({ rulesVersion }) => rulesVersion);
    const message = `It follows version ${replay.rulesVersion} of the rules of ${latest.name}; this verifier has version ${known.join(" and ")}.`;
    return fault("replay.unsupported", message);
  }
  if (scoring < FIRST_SCORING || scoring > SCORING)
    return fault("replay.unsupported", `This verifier does not know scoring ${scoring}.`);
  const dealt =
    "seed" in deal
      ? parseReadably(game.configSchema, deal.config)
      : parseReadably(game.level.schema, deal.level);
  if (!dealt.ok) return fault("replay.malformed", `Its deal cannot be laid out: ${dealt.message}`);
  if (actions.length !== times.length) {
    return fault("replay.malformed", `It has ${actions.length} actions but ${times.length} times.`);
  }

  const terms: Terms = {
    practice: MODES[replay.mode].freeUndo,
    timeLimitMs,
    extensionMs,
    par,
    scoring,
    boosters: replay.boosters,
    offline: replay.offline,
    seed: committedSeed(deal, replay.seed),
  };
  const first = beginSession(game, terms, layOut(game, deal));
  const refused = (seq: number, cause: string): Fault =>
    fault("replay.action_refused", `Action ${seq}, ${quoted(actions[seq - 1])}, is refused: ${cause}.`);
  const log: LogEntry[] = [];
  for (const [index, at] of times.entries()) {
    const action = parseAction(game, actions[index]);
    if (action === null) return refused(index + 1, "action.malformed");
    if (at < (times[index - 1] ?? 0))
      return refused(index + 1, "its time is earlier than that of the action before it");
    log.push({ action, at });
  }
  const replayed = replayLog(game, terms, first, log, ({ action }, step) => onStep?.(action, step));
  if (!replayed.ok) return refused(replayed.seq, replayed.code);
  const { state } = replayed;
  return { ok: true, game, terms, first, last: atTime(terms, state, timeoutOf(terms, state) ?? state.at) };
}
