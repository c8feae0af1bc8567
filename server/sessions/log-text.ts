import type { LogEntry, SessionAction } from "../../shared/session.ts";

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

/** Adds a journal row's lines to those of their sessions. */
export function sortLines(journalLines: string, bySession: Map<string, string>): void {
  for (let start = 0; start < journalLines.length;) {
    const space = journalLines.indexOf(" ", start);
    const end = journalLines.indexOf("\n", space) + 1;
    const id = journalLines.slice(start, space);
    bySession.set(id, (bySession.get(id) ?? "") + journalLines.slice(space + 1, end));
    start = end;
  }
}
