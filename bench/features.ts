import { chromiumPath, launchChromium } from "../test/browser/chromium.ts";
import { Deployment } from "./features/deployment.ts";
import { STALL_NOTE } from "./features/stopwatch.ts";
import type { Timing } from "./features/stopwatch.ts";
import { NEARLY_MOST_ACTIONS, tour } from "./features/tour.ts";
import type { Sizes } from "./features/tour.ts";
import { figure, markdownTable } from "./report.ts";

export { benchChurn } from "./features/churn.ts";

const LARGE: Sizes = {
  players: 100_000,
  history: 10_000,
  actions: 2000,
  mostActions: NEARLY_MOST_ACTIONS,
  replays: 10_000,
};

function tenthOf(sizes: Sizes): Sizes {
  return Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, size / 10])) as Record<
    keyof Sizes,
    number
  >;
}

/** A row per feature, with its figures at each size side by side. */
function tableOf(database: string, tours: readonly Timing[][]): string {
  const rows = tours[0]!.map(({ feature }, index) => {
    const cell = (read: (timing: Timing) => number | null | undefined): string => {
      const values = tours.flatMap((timings) => read(timings[index]!) || []);
      return values.map(figure).join(" / ") || "–";
    };
    return [
      feature,
      cell(({ size }) => size),
      cell(({ ms }) => ms),
      cell(({ loop }) => loop?.cpuMs),
      cell(({ loop }) => loop?.stallMs),
    ];
  });
  return markdownTable([`On ${database}`, "Size", "ms", "ms of event loop CPU", "Longest stall, ms"], rows);
}

/**
 * Each feature at a size and at ten times that size; the quick form has the smaller only. Postgres is
 * included when TEST_DATABASE_URL names a server, and the page load when there is a Chromium and a build.
 */
export async function benchFeatures({ quick }: { quick: boolean }): Promise<string> {
  const postgres = process.env.TEST_DATABASE_URL;
  await using browser = chromiumPath === undefined ? null : await launchChromium();
  async function tableOn(database: string, url: string, large: Sizes): Promise<string> {
    const tours: Timing[][] = [];
    for (const sizes of quick ? [tenthOf(large)] : [tenthOf(large), large]) {
      tours.push(await Deployment.with(url, (deployment) => tour(deployment, sizes, browser)));
    }
    return tableOf(database, tours);
  }
  const tables = [await tableOn("SQLite", "", LARGE)];
  if (postgres) tables.push(await tableOn("Postgres", postgres, { ...LARGE, replays: 0 }));
  return [...tables, STALL_NOTE].join("\n\n");
}
