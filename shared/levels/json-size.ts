export interface JsonLimits {
  /** Every number, text, list and object, at any depth. */
  readonly values: number;
  /** Lists, objects and keys, each of which takes many times the memory of a plain value. */
  readonly structures: number;
}

/** Several times the deepest format, and shallow enough for any recursive reader. */
const MAX_DEPTH = 64;
/** Of one list or object. */
const MAX_MEMBERS = 1_000_000;

/** Which limit a JSON text is past, if any. It is asked before parsing, which takes far more time and memory. */
export function jsonSizeFault(text: string, limits: JsonLimits): string | null {
  let [values, structures, members] = [1, 0, 1];
  /** The members so far of each list or object around this one. */
  const outer: number[] = [];
  for (let at = 0; at < text.length; at++) {
    switch (text[at]) {
      case '"':
        for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === "\\") at++;
        break;
      case "[":
      case "{":
        values++;
        structures++;
        outer.push(members);
        members = 1;
        break;
      case "]":
      case "}":
        members = outer.pop() ?? 1;
        break;
      case ":":
        structures++;
        break;
      case ",":
        values++;
        members++;
    }
    if (outer.length > MAX_DEPTH) return `is nested more than ${MAX_DEPTH} deep`;
    if (members > MAX_MEMBERS) return `has a list or an object of more than ${MAX_MEMBERS} entries`;
    if (values > limits.values) return `has more than ${limits.values} values`;
    if (structures > limits.structures) return `has more than ${limits.structures} lists, objects and keys`;
  }
  return null;
}
