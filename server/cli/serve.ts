import { setFlagsFromString } from "node:v8";
import { Command } from "commander";
import { readEnvironment } from "../platform/settings.ts";
import { loadOwnGames, ownGamesOption } from "./own-games.ts";

/** Within the 10 s that container runtimes wait before they kill. */
const SHUTDOWN_LIMIT_MS = 8000;

/** V8 reads these each time that it needs them, so they can be set after its start. */
const COLLECTOR_FLAGS = [
  // From the joins, V8 would learn to put each message's objects in the old heap, which fills it seven times as fast.
  "--no-allocation-site-pretenuring",
  // Every new position survives a collection of young objects, so a fuller young heap only makes a longer pause.
  "--minor-gc-task-trigger=25",
];
/** These trade memory for fewer full collections. On a small heap they would only make each one longer. */
const CROWD_FLAGS = [
  // Marking a large heap all but stops play. This is the most that V8 would let it grow in between, and its limit holds.
  "--heap-growing-percent=300",
  // Or it would be marked twice more whenever 100 s had passed without that, however busy the node was.
  "--memory-reducer-gc-count=0",
];
const CROWD = { sessions: 5000, checkEveryMs: 1000 };

function tuneOnceCrowded(hosted: () => number): void {
  const timer = setInterval(() => {
    if (hosted() < CROWD.sessions) return;
    clearInterval(timer);
    for (const flag of CROWD_FLAGS) setFlagsFromString(flag);
  }, CROWD.checkEveryMs).unref();
}

export const serveCommand: Command = new Command("serve")
  .description("run the server")
  .option("--port <n>", "the port to serve on (default: PORT, or 2567)")
  .option("--data <dir>", "the folder of the SQLite database (default: FAIRDEAL_DATA, or ./data)")
  .addOption(ownGamesOption())
  .action(async ({ ownGames, ...flags }: Record<string, string>) => {
    for (const flag of COLLECTOR_FLAGS) setFlagsFromString(flag);
    // Loaded here, so that the other commands start without Colyseus and the databases.
    const { createServer } = await import("../app/create-server.ts");
    const games = await loadOwnGames({ ownGames });
    const server = await createServer({ ...readEnvironment(process.env), ...flags, games });
    tuneOnceCrowded(() => server.services.sessions.hosted);
    const { log } = server.services.core;
    process.on("unhandledRejection", (error) => log.error({ err: error }, "unhandled rejection"));
    const url = await server.listen().catch(async (error: unknown) => {
      await server.close();
      throw error;
    });
    function stop(): void {
      setTimeout(() => process.exit(1), SHUTDOWN_LIMIT_MS);
      void server.close().then(() => process.exit(0));
    }
    process.on("SIGTERM", stop).on("SIGINT", stop);
    log.info({ url }, `Fairdeal is serving at ${url}`);
  });
