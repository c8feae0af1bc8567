import { afterEach, expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { faultsOfLanguage, readLanguages, scanSite, scanSource } from "../../scripts/site-texts.ts";
import { ERRORS } from "../../shared/protocol/errors.ts";
import { ERROR_TEXTS } from "../../web/src/language/errors.ts";
import { closestLanguage, localTitle, plural, setLanguage, t } from "../../web/src/language/text.ts";

const site = scanSite();

afterEach(() => setLanguage("en", {}));

test("the site shows no text that cannot be translated", () => {
  expect(site.faults).toEqual([]);
  expect(site.texts).toContain("Try again");
});

test.each(readLanguages())("%s has every text, and no other", (_tag, translations) => {
  expect(faultsOfLanguage(site.texts, translations)).toEqual([]);
});

test.each([
  "<p>Hello</p>",
  '<a aria-label="close" />',
  '<p>{won ? "won" : t("Lost")}</p>',
  "<p>{`${count} stars`}</p>",
  'const TABS = [["top", "Top"]]',
  "t(text)",
  't("Go to {place}", { place: "The shop" })',
])("the check finds %s", (source) => {
  expect(scanSource("page.tsx", source).faults).toHaveLength(1);
});

test("the check finds missing and stale texts, and a lost blank", () => {
  expect(faultsOfLanguage(new Set(["Play", "Level {n}"]), { "Level {n}": "关卡", Gone: "旧" })).toEqual([
    'missing: "Play"',
    'other blanks: "Level {n}"',
    'stale: "Gone"',
  ]);
});

const OPERATORS_ONLY =
  /^(operator\.|webhook\.|grant\.|catalogue\.|result\.not_correctable|booster\.unknown|league\.not_final|tournament\.(schedule_not_found|not_final))/;

test("every code that a player can meet has a text", () => {
  const codes = Object.keys(ERRORS).filter((code) => !OPERATORS_ONLY.test(code));
  expect(codes.filter((code) => !(code in ERROR_TEXTS))).toEqual([]);
});

test.each([
  [["zh-CN", "en"], "zh-Hans"],
  [["zh"], "zh-Hans"],
  [["zh-TW"], "zh-Hans"],
  [["en-GB", "zh-CN"], "en"],
  [["not a tag", "fr", "ZH-sg"], "zh-Hans"],
  [["fr"], undefined],
])("a browser that wants %j gets %s", (wanted, tag) => {
  expect(closestLanguage(wanted, ["en", "zh-Hans"])).toBe(tag);
});

test("a title is the catalogue's in the player's script, or else the site's, or else as it is", () => {
  setLanguage("zh-Hans", { Spider: "蜘蛛纸牌", "Level {level}": "第 {level} 关" });
  expect(localTitle({ title: "Spider", titles: { en: "Spider", "zh-TW": "繁", "zh-CN": "简" } })).toBe("简");
  expect(["Spider", "Level 12", "a|b", "constructor"].map((title) => localTitle({ title }))).toEqual([
    "蜘蛛纸牌",
    "第 12 关",
    "a|b",
    "constructor",
  ]);
});

test("plurals and their numbers follow the language", () => {
  const days = (count: number) => plural(count, "{count} day", "{count} days");
  expect([1, 1200].map(days)).toEqual(["1 day", "1,200 days"]);
  setLanguage("pl", { "{count} days": { one: "dzień", few: "{count} doby", other: "{count} dób" } });
  expect([1, 22, 12_000].map(days)).toEqual(["dzień", "22 doby", "12\u00a0000 dób"]);
});

test("what fills a blank stays as it is", () => {
  const names = fc.oneof(fc.string(), fc.constantFrom("{name}", "$&", "a|b"));
  fc.assert(
    fc.property(names, (name) => t("Report {name}", { name }) === `Report ${name}`),
    { seed: 1 },
  );
});
