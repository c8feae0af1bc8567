/** Cuts a page from rows that were read with a limit of one more. Its `next` names its last row, if more follow. */
export function pageOf<Row>(
  rows: readonly Row[],
  limit: number,
  cursorOf: (row: Row) => string | number,
): { page: Row[]; next: string | null } {
  return {
    page: rows.slice(0, limit),
    next: rows.length > limit ? String(cursorOf(rows[limit - 1]!)) : null,
  };
}

/** The cursor of a list that is in the order of a time and then an id. */
export function makeTimeCursor(time: number, id: string): string {
  return `${time}.${id}`;
}

/** `cursor` must have passed its route's schema. */
export function parseTimeCursor(cursor: string): [time: number, id: string] {
  const [time, id] = cursor.split(".");
  return [Number(time), id!];
}
