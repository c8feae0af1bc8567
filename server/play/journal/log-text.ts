import type { LogEntry, SessionAction } from "../../../shared/session/session.ts";

/** A log is stored as lines of `SEQ AT ACTION`. In the journal, each starts with its session's id. */
export function logLine(seq: number, at: number, actionJson: string): string {
  return `${seq} ${at} ${actionJson}\n`;
}

export function logText(log: readonly LogEntry[]): string {
  return log.map(({ at, action }, index) => logLine(index + 1, at, JSON.stringify(action))).join("");
}

/** Lines may come in any order and more than once, since sorting out the journal may be repeated. */
export function parseLog(text: string): LogEntry[] {
  const log: LogEntry[] = [];
  // A long log repeats a few actions, so each is parsed and kept once.
  const actions = new Map<string, SessionAction>();
  for (const [, seq, at, json] of text.matchAll(/(\d+) (\d+) ([^\n]*)\n/g)) {
    let action = actions.get(json!);
    if (action === undefined) actions.set(json!, (action = JSON.parse(json!) as SessionAction));
    log[Number(seq) - 1] = { action, at: Number(at) };
  }
  const gap = log.findIndex((entry) => entry === undefined);
  if (gap >= 0) throw new Error(`A stored log lacks action ${gap + 1}.`);
  return log;
}

/** Journal rows, indexed by session. It keeps places, since a string for every line would stall the garbage collector. */
export class JournalIndex {
  readonly #rows: string[] = [];
  /** For each line of a session: its row, and where it starts after the session's id. */
  readonly #places = new Map<string, number[]>();

  add(row: string): void {
    const number = this.#rows.push(row) - 1;
    for (let start = 0; start < row.length;) {
      const space = row.indexOf(" ", start);
      const id = row.slice(start, space);
      const places = this.#places.get(id);
      if (places === undefined) this.#places.set(id, [number, space + 1]);
      else places.push(number, space + 1);
      start = row.indexOf("\n", space) + 1;
    }
  }

  get sessionIds(): string[] {
    return [...this.#places.keys()];
  }

  linesOf(sessionId: string): string {
    const places = this.#places.get(sessionId) ?? [];
    let lines = "";
    for (let index = 0; index < places.length; index += 2) {
      const row = this.#rows[places[index]!]!;
      const start = places[index + 1]!;
      lines += row.slice(start, row.indexOf("\n", start) + 1);
    }
    return lines;
  }
}
