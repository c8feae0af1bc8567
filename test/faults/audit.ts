import { isDeepStrictEqual } from "node:util";
import { verifyReplay } from "fairdeal-client/replay";
import { parseLog } from "../../server/play/journal/log-text.ts";
import { publishedKeys } from "../../server/play/proof/keys.ts";
import { replayOf } from "../../server/play/proof/replay.ts";
import { lastEntry } from "../../server/play/results/ledger.ts";
import { receiptOf } from "../../server/play/sessions/packed-receipt.ts";
import { isFinished } from "../../server/play/sessions/row.ts";
import type { Deployment } from "../cluster/cluster.ts";
import { http } from "../harness/http.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { recomputeRatings } from "../ratings/recompute.ts";
import type { Witness } from "./witness.ts";

/** What a player may meet in ordinary play or in an outage. Anything else, such as `server.error`, is a fault. */
const EXPECTED_ERRORS = new Set([
  "booster.none_owned",
  "client.cancelled",
  "client.closed",
  "daily.already_played",
  "dealer.busy",
  "match.cancelled",
  "match.not_playing",
  "match.too_many_entries",
  "network.unreachable",
  "play.cooldown",
  "queue.left",
  "server.unavailable",
  "session.already_open",
  "session.finished",
  "session.taken_over",
  "tournament.no_rounds_left",
]);

/** Every broken promise, as a sentence. */
export async function audit(deployment: Deployment, witness: Witness) {
  const broken: string[] = [];
  for (const check of [logs, boosters, results, matches, replays, boardsAndRatings, errors]) {
    for await (const sentence of check(deployment, witness)) broken.push(sentence);
  }
  return broken;
}

function allSessions({ db }: Deployment) {
  return db.selectFrom("sessions").selectAll().execute();
}

async function* logs(deployment: Deployment, { acknowledged, sent }: Witness) {
  const stored = new Map((await allSessions(deployment)).map(({ id, log }) => [id, parseLog(log ?? "")]));
  const numbers = new Set<string>();
  for (const { sessionId, seq, action } of acknowledged) {
    const name = `Action ${seq} of ${sessionId}`;
    if (!isDeepStrictEqual(stored.get(sessionId)?.[seq - 1]?.action, JSON.parse(JSON.stringify(action))))
      yield `${name} was acknowledged, and is not in the log.`;
    if (numbers.has(name)) yield `${name} was acknowledged twice.`;
    numbers.add(name);
  }
  for (const [id, log] of stored) {
    // Leaving a match resigns for the player.
    const moves = log.filter(({ action }) => action.type !== "resign").length;
    if (moves > (sent.get(id) ?? 0)) yield `The log of ${id} has more actions than were sent.`;
  }
}

async function* boosters(deployment: Deployment, { granted }: Witness) {
  const entries = await deployment.db.selectFrom("booster_entries").selectAll().orderBy("id").execute();
  const spends = Map.groupBy(entries, ({ kind, session_id }) => kind === "spend" && session_id);
  if (![...spends.keys()].some(Boolean)) yield "No booster was spent, so none was audited.";
  for (const { id, log } of await allSessions(deployment)) {
    const used = parseLog(log ?? "")
      .flatMap(({ action }) => action.booster ?? [])
      .join();
    const paid = (spends.get(id) ?? []).map(({ booster }) => booster).join();
    if (used !== paid) yield `Session ${id} used [${used}] and paid for [${paid}].`;
  }
  const grants = Map.groupBy(entries, ({ key }) => key);
  for (const key of granted) {
    const times = grants.get(key)?.length ?? 0;
    if (times !== 1) yield `The grant ${key} was stored ${times} times.`;
  }
  const changes = Map.groupBy(entries, ({ wallet, booster }) => `${wallet} ${booster}`);
  for (const { wallet, booster, count } of await deployment.db
    .selectFrom("booster_balances")
    .selectAll()
    .execute()) {
    const sum = (changes.get(`${wallet} ${booster}`) ?? []).reduce((total, { change }) => total + change, 0);
    if (count !== sum || count < 0)
      yield `${wallet} has ${count} of ${booster}, and a history that sums to ${sum}.`;
  }
}

async function* results(deployment: Deployment, witness: Witness) {
  await lastEntry(deployment.db);
  const ledger = await deployment.db.selectFrom("ledger").selectAll().orderBy("entry").execute();
  if (ledger.some(({ entry }, index) => entry !== index + 1)) yield "The ledger has a gap.";
  const settlements = Map.groupBy(ledger, (entry) => entry.previous_status === null && entry.session_id);
  const sessions = new Map((await allSessions(deployment)).map((row) => [row.id, row]));
  for (const [id, row] of sessions) {
    const times = row.mode === "practice" ? Number(isFinished(row)) : (settlements.get(id)?.length ?? 0);
    if (times !== 1 || !isFinished(row)) yield `Session ${id} was settled ${times} times.`;
  }
  for (const { sessionId, result } of witness.results) {
    const row = sessions.get(sessionId);
    const stored = row && { ...row, receipt: receiptOf(row) };
    if (["score", "reason", "moves", "receipt"].some((field) => stored?.[field] !== result[field]))
      yield `Session ${sessionId} has another result than its player was told.`;
  }
}

async function* matches(deployment: Deployment) {
  const { db } = deployment;
  const sessions = Map.groupBy(await allSessions(deployment), (row) => row.contest_id);
  const changes = Map.groupBy(
    await db.selectFrom("rating_changes").selectAll().execute(),
    (row) => row.match_id,
  );
  for (const { id, mode, phase } of await db.selectFrom("matches").selectAll().execute()) {
    const played = sessions.get(id) ?? [];
    const rated = changes.get(id)?.length ?? 0;
    const lawful = { finished: [2], waiting: [1], lobby: [0], cancelled: mode === "async-duel" ? [1] : [0] };
    if (!lawful[phase]?.includes(played.length))
      yield `Match ${id} is ${phase} with ${played.length} sessions.`;
    const counts = phase === "finished" && mode !== "private";
    // A result that is held may keep the ratings waiting.
    const waits = rated === 0 && played.some(({ status }) => status === "held");
    if (rated !== (counts ? 2 : 0) && !waits) yield `Match ${id} has changed ${rated} ratings.`;
  }
}

async function* replays(deployment: Deployment) {
  const keyIds = (await publishedKeys(deployment.db)).map(({ kid }) => kid);
  for (const row of (await allSessions(deployment)).filter(isFinished)) {
    // From the database, since the API keeps the replays of an open daily or tournament sealed.
    const verdict = await verifyReplay(JSON.stringify(await replayOf(deployment.db, row)), { keyIds });
    const holds = row.status === "accepted" ? verdict.ok : verdict.code === "receipt.missing";
    if (!holds) yield `The replay of ${row.id} does not verify: ${verdict.message}`;
  }
}

async function* boardsAndRatings({ db, url }: Deployment) {
  const { body, text } = await http(url, "POST", "/v1/admin/boards/recompute", { token: OPERATOR_KEY });
  if (body.corrected !== 0 || body.players === 0) yield `The boards differ from a recomputation: ${text}`;
  const sorted = (rows) => rows.map((row) => JSON.stringify(row, Object.keys(row).toSorted())).toSorted();
  const stored = await db.selectFrom("ratings").selectAll().execute();
  if (sorted(stored).join() !== sorted(await recomputeRatings(db)).join())
    yield "The ratings differ from a recomputation.";
}

function* errors(deployment: Deployment, witness: Witness) {
  for (const [code, count] of witness.errors)
    if (!EXPECTED_ERRORS.has(code)) yield `Players met ${code} ${count} times.`;
  for (const line of deployment.log().split("\n"))
    if (line.includes("unhandled rejection")) yield `A node logged: ${line}`;
  for (const { child, log } of deployment.nodes)
    if (child.exitCode !== null) yield `A node ended by itself: ${log().slice(-2000)}`;
}
