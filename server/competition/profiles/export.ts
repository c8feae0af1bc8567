import type { DataExport, PresetStatistics } from "../../../shared/protocol/profiles.ts";
import type { AccountRecord } from "../../accounts/accounts.ts";
import type { Core } from "../../platform/core.ts";
import { paceIfLong } from "../../platform/pacing/pace.ts";
import { parseLog } from "../../play/journal/log-text.ts";
import { infoOf, isDealClosed } from "../../play/sessions/row.ts";
import { outlinesOf, rowsOf } from "./player-sessions.ts";
import { RECORDS, recordsOf } from "./records.ts";

/** The JSON of a `DataExport` in pieces, so that memory does not grow with a player's history. */
export async function* exportText(
  core: Core,
  record: AccountRecord,
  statistics: PresetStatistics[],
): AsyncGenerator<string> {
  const { db } = core.store;
  const { deletedAt: _deleted, ...account } = record;
  yield `{"exportedAt":${core.clock.now()},"account":${JSON.stringify(account)}`;
  yield `,"statistics":${JSON.stringify(statistics)},"sessions":`;
  yield* arrayText(sessionsOf(core, account.id));
  yield `,"records":{`;
  for (const [index, [table, kind]] of Object.entries(RECORDS).entries()) {
    yield `${index === 0 ? "" : ","}"${table}":`;
    yield* arrayText(recordsOf(db, account, table, kind));
  }
  yield "}}";
}

async function* sessionsOf(
  { store: { db }, clock }: Core,
  playerId: string,
): AsyncGenerator<DataExport["sessions"]> {
  for await (const outlines of outlinesOf(db, playerId)) {
    for await (const rows of rowsOf(db, outlines)) {
      const now = clock.now();
      const sessions = rows.map((row) => ({
        ...infoOf(row, now),
        log: isDealClosed(row, now) ? parseLog(row.log!) : null,
      }));
      // Only the last of a batch can be very long.
      await paceIfLong(sessions.at(-1)?.log ?? []);
      yield sessions;
    }
  }
}

async function* arrayText(batches: AsyncIterable<readonly object[]>): AsyncGenerator<string> {
  let separator = "";
  yield "[";
  for await (const batch of batches) {
    if (batch.length === 0) continue;
    yield separator + JSON.stringify(batch).slice(1, -1);
    separator = ",";
  }
  yield "]";
}
