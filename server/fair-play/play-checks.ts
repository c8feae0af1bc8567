import type { FindingKind } from "../../shared/protocol/integrity.ts";
import type { Traits } from "./traits.ts";

/** What a check concludes about a player. */
export interface Suspicion {
  readonly kind: FindingKind;
  readonly reason: string;
  readonly sessionIds: readonly string[];
}

/** A check reads a player's latest games of one preset, the newest first. */
type Check = (games: readonly Traits[]) => Suspicion | null;

const GAMES_KEPT = 30;

/** A practised hand varies by a fifth, before any thought. Few times are a poor sample, hence the margin. */
const METRONOME = { fewestTimed: 12, spread: 0.05 };
/** Even an expert hesitates at one decision in thirty, which makes this many without a pause very rare. */
const RESTLESS = { fewestTimed: 400, timedPerPause: 400 };
/** A connection can drop for the whole of one game, but not just after the deal in every other game. */
const AT_ONCE = { games: 5, ofLatest: 10 };
/** A quick player meets par by chance now and then. To meet it often, a person has to stop and plan. */
const UNTHINKING = [
  { longestMs: 2000, games: 4 },
  { longestMs: 5000, games: 8 },
];
const UNTHINKING_OF_LATEST = 10;
/** Out of reach of one who meets par every other game. A longer record may have a few misses. */
const PAR = { fewestGames: 10, moreGamesPerMiss: 10 };
/** From the view alone, about one such gamble in ten comes off. */
const FEWEST_ESCAPES = 4;

const CHECKS: readonly Check[] = [metronome, restless, atOnce, unthinking, parTooOften, luckyGame, luckyRun];

export function withGame(games: readonly Traits[], newest: Traits): Traits[] {
  return [newest, ...games].slice(0, GAMES_KEPT);
}

export function checkPlay(games: readonly Traits[]): Suspicion[] {
  return CHECKS.flatMap((check) => check(games) ?? []);
}

function about(games: readonly Traits[], kind: FindingKind, reason: string): Suspicion {
  return { kind, reason, sessionIds: games.map(({ id }) => id) };
}

function metronome([game]: readonly Traits[]): Suspicion | null {
  if (game === undefined || game.timed < METRONOME.fewestTimed || game.spread >= METRONOME.spread)
    return null;
  const reason = `The times of ${game.timed} moves varied by only ${Math.round(game.spread * 100)}%. A person's vary by 20% or more.`;
  return about([game], "even_rhythm", reason);
}

function restless(games: readonly Traits[]): Suspicion | null {
  let timed = 0;
  let pauses = 0;
  for (const [index, game] of games.entries()) {
    timed += game.timed;
    pauses += game.pauses;
    if (timed < RESTLESS.fewestTimed || pauses * RESTLESS.timedPerPause > timed) continue;
    const reason = `Of ${timed} moves in a row, ${pauses} took much longer than the usual one. A person stops to think far more often.`;
    return about(games.slice(0, index + 1), "even_rhythm", reason);
  }
  return null;
}

function atOnce(games: readonly Traits[]): Suspicion | null {
  const latest = games.slice(0, AT_ONCE.ofLatest);
  const found = latest.filter((game) => game.atOnce);
  if (found.length < AT_ONCE.games) return null;
  const reason = `${found.length} of the last ${latest.length} games were won by one burst of actions after a silence. A dropped connection explains one, but hardly so many.`;
  return about(found, "even_rhythm", reason);
}

function unthinking(games: readonly Traits[]): Suspicion | null {
  const latest = games.slice(0, UNTHINKING_OF_LATEST);
  for (const limit of UNTHINKING) {
    const found = latest.filter(({ perfect, longestMs }) => perfect && longestMs < limit.longestMs);
    if (found.length < limit.games) continue;
    const longestMs = Math.max(...found.map((game) => game.longestMs));
    const reason = `${found.length} of the last ${latest.length} games were won by a shortest line with no pause to find it: the longest wait was ${longestMs} ms.`;
    return about(found, "no_thought", reason);
  }
  return null;
}

function parTooOften(games: readonly Traits[]): Suspicion | null {
  const found = games.filter(({ perfect }) => perfect);
  const misses = games.length - found.length;
  if (games.length < PAR.fewestGames + misses * PAR.moreGamesPerMiss) return null;
  return about(
    found,
    "par_too_often",
    `${found.length} of the last ${games.length} games were won in par, with no undo.`,
  );
}

function luckyGame([game]: readonly Traits[]): Suspicion | null {
  if (game === undefined || game.escapes < FEWEST_ESCAPES) return null;
  const reason = `${game.escapes} moves of one game would have lost it, but for the hidden piece that each turned up.`;
  return about([game], "too_lucky", reason);
}

/** One who knows the hidden pieces and takes no needless risk shows only in never losing. */
function luckyRun(games: readonly Traits[]): Suspicion | null {
  if (games.length < GAMES_KEPT || !games.every(({ flawless }) => flawless)) return null;
  const reason = `${games.length} games in a row were won with no undo, on deals that are often lost by those who see only the view.`;
  return about(games, "too_lucky", reason);
}
