import { pipeline } from "node:stream/promises";
import { stringify } from "csv-stringify/sync";
import type { Response } from "express";
import * as z from "zod";
import type { BoardEntry } from "../../../shared/protocol/boards.ts";
import type { Round, Standings } from "../../../shared/protocol/tournaments.ts";
import { inTimedBatches } from "../../platform/pacing/pace.ts";

const COLUMNS = ["rank", "name", "score", "time", "player_id", "session_id"];
const STANDINGS_COLUMNS = [...COLUMNS, "standings", "pending_rounds", "note"];
const FORMAT = { record_delimiter: "windows", escape_formulas: true } as const;

/** Such as 007, 1/2 or 1e5, which a spreadsheet would rewrite as a number or a date. */
const FIGURES = /^(?=.*\d)[\d\s.,:/%()\p{Sc}-]+(e[+-]?\d+)?$/iu;
/** Where the decimal mark is a comma, a spreadsheet starts a new cell at a semicolon, quoted or not. */
const FORMULA_AFTER_SEMICOLON = /;(?=[\s"]*[=+\-@])/g;

/** A download holds a snapshot, which keeps the database from freeing space. One that stalls this long is dropped. */
const STALLED_MS = 60_000;

/** What the routes that answer with `sendCsv` have in common. */
export const CSV_DOWNLOAD = {
  method: "get",
  access: "operator",
  roles: ["publish"],
  contentType: "text/csv; charset=utf-8",
  reply: z.string(),
} as const;

export async function sendCsv(csv: AsyncIterable<string>, name: string, response: Response): Promise<string> {
  response.setTimeout(STALLED_MS, () => response.destroy());
  await pipeline(csv, response.attachment(`${name}.csv`));
  // The reply has been streamed, so this value is not sent.
  return "";
}

/** By heading. A text stays text in a spreadsheet, whatever it looks like, so a date must say that it is one. */
export type Columns<Row> = Record<string, (row: Row) => string | number | null | { date: string }>;

export async function* tableCsv<Row>(rows: readonly Row[], columns: Columns<Row>): AsyncGenerator<string> {
  yield stringify([Object.keys(columns).map(asText)], { ...FORMAT, bom: true });
  const cast = { string: asText, object: ({ date }: Record<string, unknown>) => String(date) };
  for await (const batch of inTimedBatches(rows)) {
    const lines = batch.map((row) => Object.values(columns).map((cell) => cell(row)));
    yield stringify(lines, { ...FORMAT, cast });
  }
}

/** A board as CSV. The byte-order mark tells a spreadsheet that it is UTF-8. */
export async function* boardCsv(batches: AsyncIterable<readonly BoardEntry[]>): AsyncGenerator<string> {
  yield stringify([COLUMNS], { ...FORMAT, bom: true });
  for await (const entries of batches) yield stringify(entries.map(cellsOf), FORMAT);
}

/** A tournament's standings as CSV. Prizes are paid from it, so every line says how far it can be relied on. */
export async function* standingsCsv(pages: AsyncIterable<Standings>): AsyncGenerator<string> {
  yield stringify([STANDINGS_COLUMNS], { ...FORMAT, bom: true });
  for await (const page of pages) {
    const lines = page.entries.map((entry) => {
      const note = entry.rounds.flatMap(remarkOn).join("; ");
      return [...cellsOf(entry), finalityOf(page), page.pendingRounds, note];
    });
    yield stringify(lines, FORMAT);
  }
}

function finalityOf({ status, amendedAt }: Standings): string {
  if (status === "finished") return amendedAt === null ? "final" : "amended";
  return status === "provisional" || status === "cancelled" ? status : "live";
}

function remarkOn({ status, score }: Round, index: number): string[] {
  const round = `round ${index + 1}`;
  if (status === "held") return [`${round} is held`];
  if (status === "void") return [score === null ? `${round} is void` : `${round} is void but still counted`];
  return status === "accepted" && score === null ? [`${round} is accepted but not yet counted`] : [];
}

function cellsOf({ rank, name, score, at, playerId, sessionId }: BoardEntry): unknown[] {
  return [rank, asText(name), score, new Date(at).toISOString(), playerId, sessionId];
}

function asText(text: string): string {
  return FIGURES.test(text) ? `'${text}` : text.replace(FORMULA_AFTER_SEMICOLON, ";'");
}
