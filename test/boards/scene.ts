import { afterEach } from "@jest/globals";
import { asOperator, connectMany, correct, moveTo, play, repeatOneDeal, startAt } from "./still-server.ts";

export { DAY, GAME, HOUR, idsOf, idsOn, TIME_LIMIT } from "./still-server.ts";

/** The server of the test that is running, which is stopped when the test ends. */
export let server;
afterEach(() => server.stop());

/** Gives the test a server whose clock stands at `time`, with what tests do to one as its methods. */
export async function serve(time = "2030-05-15T12:00Z", options = {}) {
  server = await startAt(time, options);
  for (const step of [asOperator, connectMany, correct, moveTo, play, repeatOneDeal])
    server[step.name] = step.bind(null, server);
}
