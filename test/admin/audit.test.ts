import { afterEach, beforeEach, expect, jest, test } from "@jest/globals";
import { GAME, HOUR, play, startAt } from "../boards/still-server.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import type { TestServer } from "../harness/server.ts";
import { operatorOf, operatorRoutes, withId } from "./operator.ts";

let server: TestServer;
beforeEach(async () => void (server = await startAt("2030-01-15T12:00:00Z", { tournamentReviewHours: 0 })));
afterEach(() => server.stop());

/** A good request for each route that changes or exports anything, and the action that it is logged as. */
async function requests() {
  const operator = operatorOf(server);
  const client = await server.connect();
  const player = client.player.id;
  const { id: result } = await play(server, client, "inhuman");
  const leagueWeek = { at: server.clock.now() };
  await server.advance(7 * 24 * HOUR);
  const { player: user } = await server.connect();
  await server.db.updateTable("players").set({ external_id: "user-8" }).where("id", "=", user.id).execute();
  const terms = { name: "Cup", game: GAME, rounds: 1 };
  const once = { ...terms, endsAt: server.clock.now() + HOUR };
  const weekly = { ...terms, pattern: "0 18 * * 5" };
  const [cup, schedule] = [await operator.createTournament(once), await operator.createSchedule(weekly)];
  const past = await operator.createTournament(once);
  await operator.endTournament(past.id);
  await operator.keys.create({ name: "old", roles: ["feed"] });
  // No pack is completed here, so nothing is sent.
  const quietHook = { url: server.url, results: false, include: ["pack"] };
  const hook = await operator.webhooks.create(quietHook);
  const gift = (key: string) => ({ key, booster: "extraTube", count: 1 });
  for (const to of [player, { userId: "user-7" }]) await operator.grant(to, gift("old"));
  await operator.catalogue.publish({ games: { [GAME]: {} } });
  return [
    ["POST /v1/admin/results/{id}/release", "result.release", result],
    ["POST /v1/admin/results/{id}/void", "result.void", result],
    ["POST /v1/admin/players/{id}/void-results", "player.void_results", player],
    ["POST /v1/admin/players/{id}/close-review", "review.close", player],
    ["POST /v1/admin/players/{id}/rename", "player.rename", player, { name: "Polite" }],
    ["POST /v1/admin/players/{id}/unlock-name", "player.unlock_name", player],
    ["POST /v1/admin/blocked-words", "blocked_words.change", "", { add: ["admin"] }],
    ["PUT /v1/admin/players/{id}/segment", "player.segment", player, { segment: "DE" }],
    ["PUT /v1/admin/users/{id}/segment", "player.segment", "user-8", { segment: "DE" }],
    ["POST /v1/admin/leagues/{league}/amend", "league.amend", "", leagueWeek],
    ["POST /v1/admin/players/{id}/ban", "player.ban", player],
    ["POST /v1/admin/players/{id}/unban", "player.unban", player],
    ["POST /v1/admin/tournaments", "tournament.create", "", once],
    ["POST /v1/admin/tournaments/{id}/end", "tournament.end", cup.id],
    ["POST /v1/admin/tournaments/{id}/amend", "tournament.amend", past.id],
    ["GET /v1/admin/tournaments/{id}/export", "tournament.export", cup.id],
    ["POST /v1/admin/tournaments/schedules", "schedule.create", "", weekly],
    ["POST /v1/admin/tournaments/schedules/{id}/stop", "schedule.stop", schedule.id],
    ["GET /v1/admin/boards/{game}/export", "board.export", ""],
    ["GET /v1/admin/analytics/export", "analytics.export", ""],
    ["POST /v1/admin/boards/recompute", "boards.recompute", ""],
    ["POST /v1/admin/keys/rotate", "signing_key.rotate", ""],
    ["POST /v1/admin/operator-keys", "operator_key.create", "", { name: "shop", roles: ["grant"] }],
    ["POST /v1/admin/operator-keys/{name}/revoke", "operator_key.revoke", "old"],
    ["POST /v1/admin/players/{id}/grants", "boosters.grant", player, gift("new")],
    ["POST /v1/admin/players/{id}/grants/revoke", "boosters.revoke", player, { key: "old" }],
    ["POST /v1/admin/users/{id}/grants", "boosters.grant", "user-7", gift("new")],
    ["POST /v1/admin/users/{id}/grants/revoke", "boosters.revoke", "user-7", { key: "old" }],
    ["POST /v1/admin/webhooks", "webhook.create", "", quietHook],
    ["POST /v1/admin/webhooks/{id}/resume", "webhook.resume", hook.id],
    ["DELETE /v1/admin/webhooks/{id}", "webhook.delete", hook.id],
    ["PUT /v1/admin/catalogue", "catalogue.publish", "", { games: { [GAME]: {}, klondike: {} } }],
    ["POST /v1/admin/catalogue/rollback", "catalogue.rollback", "", { revision: 0 }],
  ].map(([route, action, id, body]) => {
    const [method, path] = route.split(" ");
    return {
      route,
      action,
      send: () => server.http(method, withId(path, id), { token: OPERATOR_KEY, body }),
    };
  });
}

test("every operator route that changes or exports anything adds one entry to the audit log", async () => {
  const all = await requests();
  const audited = (await operatorRoutes(server)).filter(
    ({ method, path, exports }) => (method !== "GET" && !path.endsWith("/dry-run")) || exports,
  );
  expect(all.map(({ route }) => route).sort()).toEqual(
    audited.map(({ method, path }) => `${method} ${path}`).sort(),
  );
  for (const { route, action, send } of all) {
    const [before] = (await operatorOf(server).audit()).entries;
    expect([route, (await send()).status]).toEqual([route, 200]);
    expect((await operatorOf(server).audit({ limit: 2 })).entries).toEqual([
      expect.objectContaining({ action, operator: "main", address: "127.0.0.1", at: server.clock.now() }),
      expect.objectContaining({ id: before.id }),
    ]);
  }
});

test("an action that cannot be logged is not done", async () => {
  const all = await requests();
  const tables = ["players", "sessions", "findings", "tournaments", "tournament_schedules", "signing_keys"];
  const stored = () => Promise.all(tables.map((table) => server.db.selectFrom(table).selectAll().execute()));
  // The server's own jobs and the counting of analytics change these rows too, so they go first.
  await server.advance(0);
  await operatorOf(server).analytics.days();
  const before = await stored();
  jest.spyOn(server.services.core.log, "error").mockImplementation(() => {});
  await server.db.schema.dropTable("audit_log").execute();
  for (const { route, send } of all) expect([route, (await send()).status]).toEqual([route, 500]);
  expect(await stored()).toEqual(before);
});

test("a refused action leaves no entry", async () => {
  const operator = operatorOf(server);
  const client = await server.connect();
  const practice = await play(server, client, "resign", { mode: "practice" });
  const open = await client.play(GAME, { mode: "ranked" });
  for (const [call, code] of [
    [() => operator.ban("nobody"), "account.not_found"],
    [() => operator.voidAllResults("nobody"), "account.not_found"],
    [() => operator.closeReview("nobody"), "account.not_found"],
    [() => operator.rename(client.player.id, " "), "account.name_invalid"],
    [() => operator.voidResult("nothing"), "session.not_found"],
    [() => operator.voidResult(practice.id), "result.not_correctable"],
    [() => operator.releaseResult(open.id), "result.not_correctable"],
    [() => operator.endTournament("nothing"), "tournament.not_found"],
    [() => operator.exportStandings("nothing"), "tournament.not_found"],
    [() => operator.exportBoard("constructor"), "game.unknown"],
    [() => operator.exportBoard(GAME, { board: "daily" }), "board.no_period"],
  ])
    await expect(call()).rejects.toMatchObject({ code });
  expect((await operator.audit()).entries).toEqual([]);
});

test("the log is paged, can be narrowed to a player, and keeps no name of one who is deleted", async () => {
  const operator = operatorOf(server);
  const [ann, bob] = [await server.connect({ name: "Ann Before" }), await server.connect()];
  await operator.rename(ann.player.id, "Ann After");
  await operator.ban(bob.player.id);
  await operator.closeReview(ann.player.id);
  const first = await operator.audit({ limit: 2 });
  expect(first.entries.map(({ action }) => action)).toEqual(["review.close", "player.ban"]);
  expect(await operator.audit({ limit: 2, cursor: first.next })).toMatchObject({
    entries: [{ action: "player.rename", player: { id: ann.player.id, name: "Ann After" } }],
    next: null,
  });
  await ann.account.delete();
  const { entries } = await operator.audit({ player: ann.player.id });
  expect(entries.map(({ player }) => player.name)).toEqual(["Deleted player", "Deleted player"]);
  expect(JSON.stringify(await server.db.selectFrom("audit_log").selectAll().execute())).not.toContain("Ann ");
});
