import type { Session } from "fairdeal-client";
import type { Result } from "../../shared/protocol/sessions.ts";

/** What the players were told, which the audit holds the database to. */
export class Witness {
  readonly acknowledged: { sessionId: string; seq: number; action: object }[] = [];
  /** By session: how many actions its players sent, and so the most that its log may hold. */
  readonly sent = new Map<string, number>();
  readonly results: { sessionId: string; result: Result }[] = [];
  /** The keys of the grants that the studio was told are stored. */
  readonly granted = new Set<string>();
  /** How often each error was met, by its code. */
  readonly errors = new Map<string, number>();

  /** For one action at a time, so that the action's number is known. */
  async act(session: Session, action: { type: string }) {
    const { id: sessionId } = session;
    const seq = session.seq + 1;
    this.sent.set(sessionId, (this.sent.get(sessionId) ?? 0) + 1);
    const reply = await session.act(action);
    if (reply.ok) this.acknowledged.push({ sessionId, seq, action });
    else this.met(reply);
  }

  sawResult({ id }: Session, result: Result) {
    this.results.push({ sessionId: id, result });
  }

  met(error: { code?: string; stack?: string }) {
    const code = error.code ?? error.stack;
    this.errors.set(code, (this.errors.get(code) ?? 0) + 1);
  }
}
