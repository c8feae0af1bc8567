import type { ComponentChildren, JSX } from "preact";

interface RecordsProps<Row> {
  rows: readonly Row[];
  /** What each column shows, by its heading. */
  columns: Readonly<Record<string, (row: Row) => ComponentChildren>>;
  actions?: (row: Row) => ComponentChildren;
  keyOf: (row: Row) => string | number;
  empty: string;
}

/** A table, whose rows become labelled cards on a narrow screen. */
export function Records<Row>({ rows, columns, actions, keyOf, empty }: RecordsProps<Row>): JSX.Element {
  if (rows.length === 0) return <p class="muted">{empty}</p>;
  return (
    <table class="records">
      <thead>
        <tr>
          {Object.keys(columns).map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
          {actions && (
            <th scope="col">
              <span class="visually-hidden">Actions</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {Object.entries(columns).map(([heading, cell]) => (
              <td key={heading} data-label={heading}>
                {cell(row)}
              </td>
            ))}
            {actions && (
              <td class="actions">
                <div class="row">{actions(row)}</div>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
