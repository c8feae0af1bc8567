import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@jest/globals";
import GithubSlugger from "github-slugger";

const PAGES = globSync(["README.md", "CHANGELOG.md", "web/README.md", "docs/**/*.md"]);

const proseOf = (page) => readFileSync(page, "utf8").replace(/^```.*?^```$/gms, "");

function linksOf(page) {
  return [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

function anchorsOf(page) {
  const slugger = new GithubSlugger();
  return [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) => slugger.slug(heading));
}

test("every link in the manual leads to a file, and to a heading that it has", () => {
  const links = PAGES.flatMap(linksOf);
  expect(links.filter(({ anchor }) => anchor).length).toBeGreaterThan(100);
  expect(
    links.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor))),
  ).toEqual([]);
});
