import { stringify } from "csv-stringify/sync";
import type { BoardEntry } from "../../shared/protocol/boards.ts";

const COLUMNS = ["rank", "name", "score", "time", "player_id", "session_id"];
const FORMAT = { record_delimiter: "windows", escape_formulas: true } as const;

/** Such as 007, 1/2 or 1e5, which a spreadsheet would rewrite as a number or a date. */
const FIGURES = /^(?=.*\d)[\d\s.,:/%()\p{Sc}-]+(e[+-]?\d+)?$/iu;
/** Where the decimal mark is a comma, a spreadsheet starts a new cell at a semicolon, quoted or not. */
const FORMULA_AFTER_SEMICOLON = /;(?=[\s"]*[=+\-@])/g;

/** A board as CSV. The byte-order mark tells a spreadsheet that it is UTF-8. */
export async function* boardCsv(batches: AsyncIterable<readonly BoardEntry[]>): AsyncGenerator<string> {
  yield stringify([COLUMNS], { ...FORMAT, bom: true });
  for await (const entries of batches) yield stringify(entries.map(cellsOf), FORMAT);
}

function cellsOf({ rank, name, score, at, playerId, sessionId }: BoardEntry): unknown[] {
  const text = FIGURES.test(name) ? `'${name}` : name.replace(FORMULA_AFTER_SEMICOLON, ";'");
  return [rank, text, score, new Date(at).toISOString(), playerId, sessionId];
}
