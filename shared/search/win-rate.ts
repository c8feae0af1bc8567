/** In standard errors. A few deals of the band are lost, mostly at its edges, and cost less to replace than to keep. */
const DOUBT = 2;
/** Fewer games than this say nothing. */
const FEWEST_GAMES = 4;

/** Whether a deal's win rate so far is so far outside a band that playing on is not worth it. */
export function isOutOfReach(wins: number, games: number, from: number, to: number): boolean {
  const edge = Math.min(Math.max(wins / games, from), to);
  return games >= FEWEST_GAMES && (wins - edge * games) ** 2 > DOUBT ** 2 * games * edge * (1 - edge);
}
