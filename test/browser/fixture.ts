import { afterAll, afterEach, beforeAll, describe, test } from "@jest/globals";
import { chromiumPath } from "./chromium.ts";
import { Site } from "./site.ts";
import type { SiteOptions } from "./site.ts";

const NO_BROWSER = "No Chromium was found on PATH or in TEST_CHROMIUM";

/**
 * Tests against one `Site`. Any of them fails if a page throws, breaks the content security policy
 * or asks another host for anything. With no browser they are skipped, which in CI is a failure.
 */
export function describeInBrowser(name: string, define: (site: Site) => void, options?: SiteOptions) {
  const site = new Site();
  if (chromiumPath !== undefined) {
    describe(name, () => {
      beforeAll(() => site.start(options));
      afterEach(async () => expectNone(await site.endVisits()));
      afterAll(() => site.stop());
      define(site);
    });
  } else if (process.env.CI) {
    test(`${name}: CI has a browser`, () => expectNone([NO_BROWSER]));
  } else {
    process.stderr.write(`${NO_BROWSER}, so the browser tests of "${name}" were skipped.\n`);
    test.todo(`${name}: needs a browser`);
  }
}

function expectNone(faults: readonly string[]) {
  if (faults.length > 0) throw new Error(faults.join("\n"));
}
