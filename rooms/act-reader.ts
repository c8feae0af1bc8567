import type { Game } from "../shared/contract/game.ts";
import type { ActMessage } from "../shared/protocol/room.ts";
import { parseAction } from "../shared/session/action.ts";
import type { SessionAction } from "../shared/session/session.ts";

/** An action in its canonical form, and that form as the log stores it. */
export interface KnownAction {
  readonly action: SessionAction;
  readonly json: string;
}

export interface Act {
  readonly seq: number;
  /** Null if it is no action of the game. */
  readonly known: KnownAction | null;
}

/** How `JSON.stringify` spells an `ActMessage`. */
const COMPACT = /^\{"seq":([1-9]\d{0,8}),"action":(.*)\}$/;
/** More than the built-in games' players use, and a few megabytes at most. */
const MAX_REMEMBERED = 5000;
const MAX_REMEMBERED_CHARACTERS = 200;

/**
 * Reads one game's `act` messages. Its players repeat few actions, so each is parsed, checked and kept once. In
 * random play of every preset, an action then costs 0.4 µs instead of 1.1 to 2.2, and takes 15 bytes of a log in
 * memory instead of 65 to 180.
 */
export class ActReader {
  readonly #game: Game;
  readonly #remembered = new Map<string, KnownAction>();

  constructor(game: Game) {
    this.#game = game;
  }

  /** Null if `text` is no `ActMessage`. */
  read(text: string): Act | null {
    const compact = COMPACT.exec(text);
    const known = compact && this.#remembered.get(compact[2]!);
    if (known) return { seq: Number(compact[1]), known };
    const message = parseMessage(text);
    return message && { seq: message.seq, known: this.#learn(message.action, compact?.[2]) };
  }

  #learn(data: unknown, spelling: string | undefined): KnownAction | null {
    const action = parseAction(this.#game, data);
    if (action === null) return null;
    const known = { action, json: JSON.stringify(action) };
    // Otherwise the spelling may hold more than the action, such as a second `seq`.
    if (
      spelling !== undefined &&
      spelling.length <= MAX_REMEMBERED_CHARACTERS &&
      spelling === JSON.stringify(data)
    ) {
      if (this.#remembered.size >= MAX_REMEMBERED) this.#remembered.clear();
      this.#remembered.set(spelling, known);
    }
    return known;
  }
}

function parseMessage(text: string): ActMessage | null {
  try {
    const message = JSON.parse(text) as ActMessage;
    return Number.isSafeInteger(message.seq) && message.seq > 0 ? message : null;
  } catch {
    return null;
  }
}
