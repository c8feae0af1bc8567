import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { LogEntry, SessionAction } from "../../../shared/session/session.ts";

/** A log is stored as lines of `SEQ AT ACTION`. In the journal, each starts with its session's id. */
export function logLine(seq: number, at: number, actionJson: string): string {
  return `${seq} ${at} ${actionJson}\n`;
}

export function logText(log: readonly LogEntry[]): string {
  return log.map(({ at, action }, index) => logLine(index + 1, at, JSON.stringify(action))).join("");
}

const PACKED = "z ";
/** Most logs are short, and zlib's usual tables take longer to set up than such a log takes to compress. */
const SMALL_TABLES = { windowBits: 12, memLevel: 4, chunkSize: 1024 };

/**
 * A finished log, as the one line `z AT DATA`. `AT` is the time of its last action. `DATA` is deflated, in base64: a
 * line with the milliseconds before each action, and then a line for each action.
 */
export function packLog(log: readonly LogEntry[]): string {
  if (log.length === 0) return "";
  const pauses = log.map(({ at }, index) => at - (log[index - 1]?.at ?? 0));
  const text = [pauses.join(" "), ...log.map(({ action }) => JSON.stringify(action))].join("\n");
  return `${PACKED}${log.at(-1)!.at} ${deflateRawSync(text, SMALL_TABLES).toString("base64")}\n`;
}

/** Of a finished log, without reading all of it. Zero if it is empty. */
export function lastActionAt(text: string): number {
  const lastLine = text.slice(text.lastIndexOf("\n", text.length - 2) + 1);
  return Number(lastLine.split(" ")[1] ?? 0);
}

/** A long log repeats a few actions, so each is parsed and kept once. */
function actionParser(): (json: string) => SessionAction {
  const actions = new Map<string, SessionAction>();
  return (json) => {
    let action = actions.get(json);
    if (action === undefined) actions.set(json, (action = JSON.parse(json) as SessionAction));
    return action;
  };
}

function unpackLog(line: string): LogEntry[] {
  const data = Buffer.from(line.split(" ")[2]!, "base64");
  const [pauses, ...actions] = inflateRawSync(data).toString().split("\n");
  const parseAction = actionParser();
  let at = 0;
  return pauses!
    .split(" ")
    .map((pause, index) => ({ action: parseAction(actions[index]!), at: (at += Number(pause)) }));
}

/**
 * Lines may come in any order and more than once, since sorting out the journal may be repeated. A packed log is
 * whole, so any lines after it add nothing.
 */
export function parseLog(text: string): LogEntry[] {
  if (text.startsWith(PACKED)) return unpackLog(text.slice(0, text.indexOf("\n")));
  const log: LogEntry[] = [];
  const parseAction = actionParser();
  for (const [, seq, at, json] of text.matchAll(/(\d+) (\d+) ([^\n]*)\n/g))
    log[Number(seq) - 1] = { action: parseAction(json!), at: Number(at) };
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
