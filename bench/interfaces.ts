// Needs `npm run build`, for the site. It uses Postgres when TEST_DATABASE_URL names a server.
import type { Browser } from "playwright-core";
import { chromiumPath, launchChromium } from "../test/browser/chromium.ts";
import { Deployment } from "./features/deployment.ts";
import { Scene, USUAL } from "./features/scene.ts";
import type { Sizes } from "./features/scene.ts";
import { STALL_NOTE, Stopwatch } from "./features/stopwatch.ts";
import type { Timing } from "./features/stopwatch.ts";
import { authoring, operating, playing } from "./features/uses.ts";
import type { Interface, Use } from "./features/uses.ts";
import { figure, markdownTable } from "./report.ts";

const SAMPLES: Record<Interface, number> = { room: 5, SDK: 5, HTTP: 5, command: 1, browser: 1 };

function timeAll(scale: number, browser: Browser | null): Promise<Timing[]> {
  const sizes = Object.fromEntries(
    Object.entries(USUAL).map(([name, size]) => [name, Math.ceil(size * scale)]),
  ) as Sizes;
  return Deployment.with(process.env.TEST_DATABASE_URL ?? "", async (deployment) => {
    const scene = new Scene(deployment, sizes, (await browser?.newPage()) ?? null);
    const watch = new Stopwatch(deployment);
    async function time(uses: readonly Use[]): Promise<void> {
      for (const [feature, size, calls, once] of uses) {
        for (const [through, call] of Object.entries(calls)) {
          if (!call || (through === "browser" && browser === null)) continue;
          await watch.time(
            `${feature} (${size}) | ${through}`,
            sizes[size],
            call,
            once ? 1 : SAMPLES[through as Interface],
          );
          await scene.leavePage();
        }
      }
    }
    try {
      await scene.open();
      await time(authoring(scene));
      await scene.populate();
      await time([...playing(scene), ...operating(scene)]);
      return watch.timings;
    } finally {
      await scene.close();
    }
  });
}

/** What a studio uses, through each interface, at a usual size and at ten times it. The quick form has a fifth of each. */
export async function benchInterfaces({ quick }: { quick: boolean }): Promise<string> {
  const scale = quick ? 0.2 : 1;
  await using browser = chromiumPath === undefined ? null : await launchChromium();
  const usual = await timeAll(scale, browser);
  const large = await timeAll(10 * scale, browser);
  const table = markdownTable(
    [
      "Feature (what is counted)",
      "Interface",
      "Usual size",
      "ms",
      "ms at ten times it",
      "Ratio",
      "Longest stall there, ms",
    ],
    usual.map(({ feature, size, ms }, index) => {
      const tenfold = large[index]!;
      return [feature, ...[size, ms, tenfold.ms, tenfold.ms / ms, tenfold.loop!.stallMs!].map(figure)];
    }),
  );
  return `${table}\n\n${STALL_NOTE}`;
}
