import type { Identifier } from "@mdn/browser-compat-data/types";
import { parse, walk } from "css-tree";
import type { Block, CssNode, Declaration } from "css-tree";
import { isTooNew, MDN, partsOf } from "./support.ts";

const { properties, selectors, types, "at-rules": atRules } = MDN.css as Record<string, Identifier>;

/** MDN files a function under its type, such as `color-mix` under `color`. */
const FUNCTIONS = new Map([...partsOf(types!).flatMap(([, type]) => partsOf(type)), ...partsOf(types!)]);

/** Units that MDN records as a family. */
const UNIT_FAMILIES: readonly [RegExp, string][] = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];

/** What a style sheet uses, with no fallback and outside `@supports`, that one of the oldest browsers lacks. */
export function tooNewInCss(css: string): string[] {
  const found = new Set<string>();
  walk(parse(css, { parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (node.type === "Declaration" && hasFallback(node, this.block)) return walk.skip;
    if (node.type === "Rule" && this.rule) found.add("nesting");
    const [name, feature] = featureOf(node, this.declaration?.property ?? "") ?? [];
    if (isTooNew(feature)) found.add(name!);
    return undefined;
  });
  return [...found];
}

/** A browser that cannot read a declaration keeps an earlier one of the same property. */
function hasFallback(declaration: Declaration, block: Block | null): boolean {
  const first = block?.children
    .toArray()
    .find((node) => node.type === "Declaration" && node.property === declaration.property);
  return first !== undefined && first !== declaration;
}

function featureOf(node: CssNode, property: string): [string, Identifier | undefined] | null {
  switch (node.type) {
    case "Atrule":
      return [`@${node.name}`, atRules![node.name]];
    case "Feature":
      return [`(${node.name})`, atRules!.media![node.name]];
    case "FeatureRange":
      return ["a range in a media query", atRules!.media!.range_syntax];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`:${node.name}`, selectors![node.name]];
    case "Declaration":
      return node.property.startsWith("-") ? null : [node.property, properties![node.property]];
    case "Identifier":
      return [`${property}: ${node.name}`, properties![property]?.[node.name]];
    case "Function":
      return [`${node.name}()`, FUNCTIONS.get(node.name)];
    case "Dimension": {
      const family = UNIT_FAMILIES.find(([pattern]) => pattern.test(node.unit))?.[1];
      return [node.unit, types!.length![family ?? node.unit]];
    }
    default:
      return null;
  }
}
