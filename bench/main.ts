// npm run bench -- [--quick] [PART...]. Tables go to standard output, and progress to standard error.
import { cpus } from "node:os";
import { Argument, program } from "commander";

type Part = (options: { quick: boolean; players?: number }) => Promise<string>;

const PARTS: Readonly<Record<string, () => Promise<Part>>> = {
  server: async () => (await import("./server/side-by-side.ts")).benchServer,
  draws: async () => (await import("./server/side-by-side.ts")).benchDraws,
  games: async () => (await import("./server/by-game.ts")).benchGames,
  http: async () => (await import("./server/over-http.ts")).benchHttp,
  scale: async () => (await import("./scale.ts")).benchScale,
  crowd: async () => (await import("./crowd.ts")).benchCrowd,
  costs: async () => (await import("./costs.ts")).benchCosts,
  storage: async () => (await import("./storage.ts")).benchStorage,
  "real-play": async () => (await import("./real-play.ts")).benchRealPlay,
  features: async () => (await import("./features.ts")).benchFeatures,
  interfaces: async () => (await import("./interfaces.ts")).benchInterfaces,
  churn: async () => (await import("./features.ts")).benchChurn,
  fairness: async () => (await import("./fairness.ts")).benchFairness,
  fuzz: async () => (await import("./fuzz.ts")).benchFuzz,
  solvers: async () => (await import("./solvers.ts")).benchSolvers,
  freecell: async () => (await import("./freecell.ts")).benchFreeCell,
  publishing: async () => (await import("./publishing.ts")).benchPublishing,
  analytics: async () => (await import("./analytics.ts")).benchAnalytics,
  boards: async () => (await import("./boards.ts")).benchBoards,
  leagues: async () => (await import("./leagues.ts")).benchLeagues,
  pairing: async () => (await import("./pairing.ts")).benchPairing,
  detection: async () => (await import("./detection.ts")).benchDetection,
  bundle: async () => (await import("./bundle.ts")).benchBundle,
};

await program
  .name("npm run bench --")
  .option("--quick", "smaller sizes and one round", false)
  .option("--players <count>", "how many are in the league that is closed, or on the large board", Number)
  .addArgument(new Argument("[parts...]", "all of them by default").choices(Object.keys(PARTS)))
  .action(async (parts: string[], options: { quick: boolean; players?: number }) => {
    console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
    for (const name of parts.length > 0 ? parts : Object.keys(PARTS)) {
      console.log(`\n## ${name}\n`);
      console.log(await (await PARTS[name]!())(options));
    }
  })
  .parseAsync();
