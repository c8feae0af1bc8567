import type { SessionInfo } from "fairdeal-client";
import { MODES } from "fairdeal-client";

type Query = Readonly<Record<string, string | number | undefined>>;

/** Every link within the site. Each has its route in `routes.tsx`. */
export const paths = {
  home: "#/",
  game: (game: string, query: Query = {}): string => withQuery(`#/games/${game}`, query),
  /** Without an id, the game that is being started. */
  play: (sessionId = ""): string => `#/play/${sessionId}`,
  /** `at` is any moment of a past day. */
  daily: (game = "", at?: number): string => withQuery(`#/daily/${game}`, { at }),
  boards: (game = "", query: Query = {}): string => withQuery(`#/boards/${game}`, query),
  pack: (game: string, pack: string): string => `#/games/${game}/${pack}`,
  /** `level` is a level's id. */
  packBoard: (game: string, pack: string, query: Query = {}): string =>
    withQuery(`#/boards/${game}/${pack}`, query),
  /** `at` is any moment of a past period. */
  league: (name = "", at?: number): string => withQuery(`#/league/${name}`, { at }),
  matches: "#/matches",
  /** A private match, by its invite code. */
  lobby: (code: string): string => `#/join/${encodeURIComponent(code)}`,
  watch: (code: string): string => `#/watch/${encodeURIComponent(code)}`,
  tournaments: "#/tournaments",
  tournament: (id: string): string => `#/tournaments/${id}`,
  /** Without an id, the page that checks a file. */
  replay: (sessionId = ""): string => `#/replay/${sessionId}`,
  profile: "#/profile",
  account: "#/account",
  signIn: "#/sign-in",
  recover: "#/recover",
  /** The board on which a session's result counts, at the player's own row. */
  boardOf({ game, preset, edition, mode, contestId, startedAt, pack, levelId }: SessionInfo): string {
    const around = "me";
    const { board } = MODES[mode];
    if (board === "daily") return withQuery(paths.daily(game), { at: startedAt, around });
    if (board === "levels") return paths.packBoard(game, pack!, { level: levelId!, around });
    if (board === "tournament") return withQuery(paths.tournament(contestId!), { around });
    return paths.boards(game, { preset, edition, board: board === "scores" ? undefined : "rating", around });
  },
};

function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text ? `${path}?${text}` : path;
}
