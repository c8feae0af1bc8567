/** As much of the Web Storage interface as is used, so `localStorage` will do. */
export interface ActionStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** Unconfirmed actions, of which the first would be number `seq + 1`. */
export interface Kept {
  readonly holder: string;
  readonly seq: number;
  readonly actions: readonly { readonly type: string }[];
}

/** Each session's unconfirmed actions, in a storage that outlasts the page. */
export class KeptActions {
  readonly #storage: ActionStorage;

  constructor(storage: ActionStorage) {
    this.#storage = storage;
  }

  read(sessionId: string): Kept | null {
    try {
      const { holder, seq, actions } = JSON.parse(this.#storage.getItem(keyOf(sessionId)) ?? "{}") as Kept;
      return typeof holder === "string" && Number.isInteger(seq) && Array.isArray(actions)
        ? { holder, seq, actions }
        : null;
    } catch {
      return null;
    }
  }

  write(sessionId: string, kept: Kept): void {
    try {
      // First, so that a storage that is full cannot leave an outdated list behind.
      this.#storage.removeItem(keyOf(sessionId));
      if (kept.actions.length > 0) this.#storage.setItem(keyOf(sessionId), JSON.stringify(kept));
    } catch {
      // Play goes on from memory.
    }
  }
}

/**
 * The kept actions that are still to be sent, now that the server has `seq`. Those that it has
 * stored since are known to be the first of these only if nobody else has held the session.
 */
export function stillUnsent(kept: Kept, seq: number, heldThroughout: boolean): Kept["actions"] {
  const stored = seq - kept.seq;
  return stored === 0 || (stored > 0 && heldThroughout) ? kept.actions.slice(stored) : [];
}

function keyOf(sessionId: string): string {
  return `fairdeal.actions:${sessionId}`;
}
