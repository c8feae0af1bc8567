import type { SessionInfo } from "fairdeal-client";

/** Every link within the site. Each has its route in `routes.tsx`. */
export const paths = {
  home: "#/",
  /** Without an id, the game that is being started. */
  play: (sessionId = ""): string => `#/play/${sessionId}`,
  /** A private match, by its invite code. */
  lobby: (code: string): string => `#/join/${code}`,
  replay: (sessionId: string): string => `#/replay/${sessionId}`,
  /** The board on which a session's result counts. */
  boardOf: ({ game, preset }: SessionInfo): string => `#/boards/${game}?preset=${preset}`,
};
