import { printParseErrorCode, visit } from "jsonc-parser";
import { shortened } from "./parse.ts";
import type { Parsed } from "./parse.ts";

/** No-break and other spaces that come with text pasted from a page or a chat. */
const ODD_SPACE = /[^\S \t\r\n]|\u200b/g;
const QUOTED_LENGTH = 24;

const CAUSES: Readonly<Partial<Record<ReturnType<typeof printParseErrorCode>, string>>> = {
  InvalidSymbol: 'keys and words need straight double quotes (")',
  InvalidNumberFormat: "the number is malformed",
  PropertyNameExpected: "expected a key in double quotes",
  ValueExpected: "expected a value",
  ColonExpected: "expected a colon",
  CommaExpected: "expected a comma or a closing bracket",
  CloseBraceExpected: "expected a closing }",
  CloseBracketExpected: "expected a closing ]",
  EndOfFileExpected: "expected the end of the file; several values go in one list, [ ... ]",
  UnexpectedEndOfComment: "the comment is never closed",
  UnexpectedEndOfString: "the text has no closing quote",
  UnexpectedEndOfNumber: "the number is cut short",
  InvalidUnicode: "\\u needs four hexadecimal digits",
  InvalidEscapeCharacter: "a backslash in a text is written \\\\",
  InvalidCharacter: "a text may not hold a tab or another control character",
};

type Container = unknown[] | Record<string, unknown>;

/** Parses JSON as people write it: with comments, trailing commas and any kind of space, but no key twice. */
export function parseJsonText(text: string): Parsed<unknown> {
  const spaced = text.replace(ODD_SPACE, " ");
  const hasOddSpaces = spaced !== text;
  const root: unknown[] = [];
  const open: Container[] = [root];
  let key = "";

  function add(value: unknown): void {
    const parent = open.at(-1)!;
    if (Array.isArray(parent)) parent.push(value);
    else if (key !== "__proto__") parent[key] = value;
    else Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
  }
  function begin(container: Container): void {
    add(container);
    open.push(container);
  }
  function stop(line: number, column: number, cause: string): never {
    throw new SyntaxError(`line ${line + 1}, column ${column + 1}: ${cause}`);
  }
  const quoted = (offset: number, length: number): string =>
    shortened(text.slice(offset, offset + length), QUOTED_LENGTH);

  try {
    visit(
      spaced,
      {
        onObjectBegin: () => begin({}),
        onArrayBegin: () => begin([]),
        onObjectEnd: () => void open.pop(),
        onArrayEnd: () => void open.pop(),
        onObjectProperty(name, offset, length, line, column) {
          if (Object.hasOwn(open.at(-1)!, name))
            stop(line, column, `${quoted(offset, length)} is given twice`);
          key = name;
        },
        onLiteralValue(value: unknown, offset, length) {
          // Inside a text, a space stays as it was written.
          add(
            hasOddSpaces && typeof value === "string"
              ? JSON.parse(text.slice(offset, offset + length))
              : value,
          );
        },
        onError(code, offset, length, line, column) {
          const found = length === 0 ? "the end of the file" : quoted(offset, length);
          stop(
            line,
            column,
            `is not valid JSON at ${found}: ${CAUSES[printParseErrorCode(code)] ?? "unexpected"}`,
          );
        },
      },
      { allowTrailingComma: true },
    );
    return { ok: true, value: root[0] };
  } catch (error) {
    return { ok: false, message: (error as Error).message };
  }
}
