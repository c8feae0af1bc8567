import type { TestServer } from "../harness/server.ts";

let copied = 0;

/** Stores a finished game again with each of the changes, which is far quicker than playing. No board hears of them. */
export async function copyResult(server: TestServer, sessionId: string, changes: readonly object[]) {
  const model = await server.services.sessions.find(sessionId);
  const rows = changes.map((change) => ({ ...model, id: `copy-${++copied}`, ...change }));
  await server.db.insertInto("sessions").values(rows).execute();
  return rows;
}
