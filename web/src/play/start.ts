import type { Client, GameName, PlayOptions, QueueStatus, Session } from "fairdeal-client";
import { MODES } from "fairdeal-client";
import { clientFor } from "../games/own/client.ts";
import { t } from "../language/text.ts";
import { paths } from "../shell/paths.ts";
import { navigate } from "../shell/router.ts";

export interface Start {
  /** What to say meanwhile, such as "Dealing". */
  readonly waiting: string;
  open(
    client: Client,
    options: { signal: AbortSignal; onQueue: (status: QueueStatus) => void },
  ): Promise<Session>;
}

/** Kept in memory rather than in the URL, so that no link and no reload can spend a player's attempt. */
let pending: Start | undefined;

/** Goes to the play screen, which opens the session and shows any wait or failure. */
export function startSession(start: Start): void {
  pending = start;
  navigate(paths.play(), { replace: location.hash.startsWith(paths.play()) });
}

export function startGame(game: GameName, options: PlayOptions = {}): void {
  startSession({
    waiting: options.mode && MODES[options.mode].queue ? t("Looking for a rival") : t("Dealing"),
    open: async (client, waiting) =>
      (await clientFor(client, game)).play(game, { ...options, ...waiting }) as Promise<Session>,
  });
}

/** Each start is handed out once. */
export function takeStart(): Start | undefined {
  const start = pending;
  pending = undefined;
  return start;
}
