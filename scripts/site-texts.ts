import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseSync, Visitor } from "vite";
import type { ESTree } from "vite";
import { offeredLeagues } from "../server/play/catalogue/offer.ts";
import { BUILT_IN_GAMES } from "../shared/games/registry.ts";

const WEB = join(import.meta.dirname, "../web");

/** Where each function of `web/src/language/text.ts` takes the text that is translated. */
const TEXT_ARGUMENT = new Map([
  ["t", 0],
  ["rich", 0],
  ["plural", 2],
]);
/** Attributes that a player reads or hears, the site's own components' included. */
const SPOKEN_ATTRIBUTE =
  /^(aria-(label|description|valuetext)|title|alt|placeholder|label|text|lead|action|waiting|about|unit)$/;
const WORD = /\p{L}{2}/u;
/** A capitalised word, or words that end as a sentence does. */
const PROSE = /^[A-Z][a-z]+( |[.!?:]?$)|[a-z] [a-z]+[.!?]$/;
/** The same in every language. */
const UNIVERSAL = /^[\s·]*(Fairdeal|Deleted player|Esc|Escape|Enter|Arrow|Home|End|Pk|Br|Gy)\s*$/;

/** The texts that a source file translates, and the lines on which it shows one that it does not. */
export function scanSource(name: string, source: string): { texts: string[]; faults: string[] } {
  const texts: string[] = [];
  const faults = new Set<string>();
  const excused: ESTree.Span[] = [];
  const fault = ({ start }: ESTree.Span, cause: string): unknown =>
    faults.add(`${name}:${source.slice(0, start).split("\n").length}: ${cause}`);
  function refuse(node: ESTree.Span, text: string, pattern: RegExp): void {
    if (!pattern.test(text) || UNIVERSAL.test(text)) return;
    if (!excused.some(({ start, end }) => start <= node.start && node.end <= end))
      fault(node, `"${text.trim()}" is not translated`);
  }
  function refuseShown(node: ESTree.Node | null): void {
    if (node?.type === "Literal" && typeof node.value === "string") refuse(node, node.value, WORD);
    else if (node?.type === "JSXText") refuse(node, node.value, WORD);
    else if (node?.type === "TemplateLiteral")
      node.quasis.forEach((part) => refuse(part, part.value.raw, WORD));
    else if (node?.type === "JSXExpressionContainer") refuseShown(node.expression);
    else if (node?.type === "ConditionalExpression") [node.consequent, node.alternate].forEach(refuseShown);
    else if (node?.type === "LogicalExpression") refuseShown(node.right);
  }
  new Visitor({
    CallExpression(call) {
      const callee = call.callee.type === "Identifier" ? call.callee.name : "";
      if (source.startsWith("console.", call.start)) excused.push(call);
      if (callee === "counted") fault(call, "`counted` is English only: use `plural`");
      const at = TEXT_ARGUMENT.get(callee);
      if (at === undefined) return;
      const text = call.arguments[at];
      if (text?.type !== "Literal") return void fault(call, `\`${callee}\` needs its text written out`);
      texts.push(String(text.value));
      excused.push(...call.arguments.slice(at === 0 ? 0 : 1, at + 1));
    },
    // An error's message is for developers. Players get the text of its code.
    NewExpression: (node) =>
      void (/^new \w*Error/.test(source.slice(node.start, node.end)) && excused.push(node)),
    TSLiteralType: (node) => void excused.push(node),
    JSXElement: ({ children }) => children.forEach(refuseShown),
    JSXFragment: ({ children }) => children.forEach(refuseShown),
    JSXAttribute: ({ name: key, value }) =>
      void (key.type === "JSXIdentifier" && SPOKEN_ATTRIBUTE.test(key.name) && refuseShown(value)),
    Literal: (node) => void (typeof node.value === "string" && refuse(node, node.value, PROSE)),
    TemplateElement: (node) => refuse(node, node.value.raw, PROSE),
  }).visit(parseSync(name, source).program);
  return { texts, faults: [...faults] };
}

/** The whole of the players' site, with the built-in titles that the server sends it. */
export function scanSite(): { texts: Set<string>; faults: string[] } {
  const scans = globSync("src/**/*.{ts,tsx}", { cwd: WEB, exclude: ["src/admin/**"] })
    .toSorted()
    .map((file) => scanSource(`web/${file}`, readFileSync(join(WEB, file), "utf8")));
  const leagues = [...offeredLeagues().values()].flatMap((league) => [league, ...league.tiers]);
  const titles = BUILT_IN_GAMES.flatMap(({ title, presets }) => [
    title,
    ...Object.values(presets).map((preset) => preset.title),
  ]).concat(leagues.map(({ title }) => title));
  return {
    texts: new Set([...scans.flatMap(({ texts }) => texts), ...titles]),
    faults: scans.flatMap(({ faults }) => faults),
  };
}

type Translations = Record<string, string | Record<string, string>>;

export function readLanguages(): [tag: string, translations: Translations][] {
  return globSync(join(WEB, "languages/*.json")).map((file) => [
    basename(file, ".json"),
    JSON.parse(readFileSync(file, "utf8")) as Translations,
  ]);
}

/** What a language lacks, what it has that the site no longer says, and wordings whose blanks differ. */
export function faultsOfLanguage(texts: ReadonlySet<string>, translations: Translations): string[] {
  const blanks = (text: string): string => String([...new Set(text.match(/\{\w+\}/g))].toSorted());
  const missing = [...texts].filter((text) => !Object.hasOwn(translations, text));
  const wrong = Object.entries(translations).flatMap(([text, translation]) => {
    const { other, ...forms } = typeof translation === "string" ? { other: translation } : translation;
    if (!texts.has(text)) return `stale: ${JSON.stringify(text)}`;
    if (!other?.trim()) return `empty: ${JSON.stringify(text)}`;
    // A form such as "one" may spell its count out.
    const fits = Object.values(forms).every((form) => blanks(`${form}{count}`) === blanks(text));
    return fits && blanks(other) === blanks(text) ? [] : `other blanks: ${JSON.stringify(text)}`;
  });
  return [...missing.map((text) => `missing: ${JSON.stringify(text)}`), ...wrong];
}
