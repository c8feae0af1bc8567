import type { Ended } from "../../server/play/results/settlement.ts";
import type { Deal } from "../../server/play/sessions/deal.ts";
import type { FinishedRow } from "../../server/play/sessions/row.ts";
import type { Game } from "../../shared/contract/game.ts";
import { layOut } from "../../shared/session/deal.ts";
import { atTime, beginSession, replayLog, scoreOf } from "../../shared/session/session.ts";
import type { LogEntry } from "../../shared/session/session.ts";

/** A ranked game of the default preset as settlement would see it. One that the log leaves open times out. */
export function endingOf(
  id: string,
  { game, source, par }: { readonly game: Game } & Pick<Deal, "source" | "par">,
  played: readonly LogEntry[],
): Ended {
  const timeLimitMs = game.presets[game.defaultPreset]!.rankedSeconds! * 1000;
  const log = played.filter(({ at }) => at < timeLimitMs);
  const deal = JSON.stringify({ source, par });
  const begun = { id, mode: "ranked", deal, time_limit_ms: timeLimitMs, refunded_ms: 0 } as FinishedRow;
  const terms = { practice: false, timeLimitMs, par };
  const replayed = replayLog(game, terms, beginSession(game, terms, layOut(game, source)), log);
  if (!replayed.ok) throw new Error(`A simulated player's action is refused: ${replayed.code}`);
  const state = atTime(terms, replayed.state, timeLimitMs);
  const { ending, moves, undos, at } = state;
  return {
    game,
    log,
    row: { ...begun, ...ending, moves, undos, elapsed_ms: at, score: scoreOf(game, terms, state) },
  };
}
