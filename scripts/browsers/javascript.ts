import { parse } from "acorn";
import type { AnyNode } from "acorn";
import { full } from "acorn-walk";
import { APIS } from "./support.ts";

const TOO_NEW = new Set(APIS.filter(({ tooNew }) => tooNew).map(({ path }) => path.join(".")));
const OLD_MEMBERS = new Set(APIS.filter(({ tooNew }) => !tooNew).map(({ path }) => path.at(-1)));
/** A bundle has no types, so a method is known to be too new only if no older one has its name, nor one of the package's own. */
const NEW_MEMBERS = new Set(APIS.map(({ path }) => path.at(-1)).filter((name) => !OLD_MEMBERS.has(name)));

const GLOBAL_OBJECT = /^(globalThis|window|self)\./;
const LOOKBEHIND = /\(\?<[=!]/;

/** What one package's modules use that one of the oldest browsers lacks. */
export function tooNewInJavaScript(modules: readonly string[]): string[] {
  const found = new Set<string>();
  const defined = new Set<string>();
  const visit = (node: AnyNode): void => {
    const name = nameOf(node).replace(GLOBAL_OBJECT, "");
    if (TOO_NEW.has(name)) found.add(name);
    if (node.type === "StaticBlock") found.add("static {}");
    if (node.type === "Literal" && LOOKBEHIND.test(node.raw!)) found.add("lookbehind");
    if (node.type === "TemplateElement" && LOOKBEHIND.test(node.value.raw)) found.add("lookbehind");
    if (node.type === "CallExpression" && node.callee.type === "MemberExpression") {
      const method = node.callee.computed ? "" : nameOf(node.callee.property);
      if (NEW_MEMBERS.has(method)) found.add(`.${method}()`);
    }
    const own = nameDefinedBy(node);
    if (own) defined.add(own).add(`.${own}()`);
  };
  for (const code of modules) {
    try {
      // Of ES2022's syntax, only static blocks and lookbehind are too new.
      full(parse(code, { ecmaVersion: 2022, sourceType: "module" }), visit);
    } catch (error) {
      found.add(`syntax after ES2022: ${(error as Error).message}`);
    }
  }
  return [...found].filter((name) => !defined.has(name));
}

/** Such as `Intl.Segmenter`. Empty for anything but a name or a chain of them. */
function nameOf(node: AnyNode | null | undefined): string {
  if (node?.type === "Identifier") return node.name;
  if (node?.type !== "MemberExpression" || node.computed) return "";
  return `${nameOf(node.object)}.${nameOf(node.property)}`;
}

function nameDefinedBy(node: AnyNode): string {
  if (node.type === "AssignmentExpression" && node.left.type === "MemberExpression")
    return nameOf(node.left.property);
  return "key" in node ? nameOf(node.key) : "id" in node ? nameOf(node.id) : "";
}
