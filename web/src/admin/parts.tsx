import type { Status } from "fairdeal-client";
import type { AccountRecord, Operator } from "fairdeal-client/operator";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Loaded } from "../design/load.tsx";
import { Heading } from "../pages/parts/panel.tsx";
import { useRead } from "./operator.ts";
import { paths } from "./paths.ts";

interface PageProps {
  title: string;
  lead?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({ title, lead, actions, children }: PageProps): JSX.Element {
  return (
    <div class="page">
      <Heading title={title} lead={lead}>
        {actions && <div class="row">{actions}</div>}
      </Heading>
      {children}
    </div>
  );
}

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

interface PagedProps<Listed> {
  read: (operator: Operator, options: { cursor: string | undefined; signal: AbortSignal }) => Promise<Listed>;
  children: (page: Listed) => ComponentChildren;
}

/** A list that is read a page at a time. Give it a new `key` to start it again. */
export function Paged<Listed extends { next: string | null }>({
  read,
  children,
}: PagedProps<Listed>): JSX.Element {
  const [earlier, setEarlier] = useState<readonly string[]>([]);
  const cursor = earlier.at(-1);
  const load = useRead((operator, signal) => read(operator, { cursor, signal }), [cursor]);
  return (
    <Loaded load={load} waiting="Loading">
      {(page) => (
        <>
          {children(page)}
          {(cursor !== undefined || page.next !== null) && (
            <div class="row spread">
              <button
                class="button"
                disabled={cursor === undefined}
                onClick={() => setEarlier(earlier.slice(0, -1))}
              >
                Previous
              </button>
              <button
                class="button"
                disabled={page.next === null || page.next === cursor}
                onClick={() => setEarlier([...earlier, page.next!])}
              >
                Next
              </button>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

export function PlayerLink({ id, name }: { id: string; name: string }): JSX.Element {
  return (
    <a href={paths.player(id)}>
      <bdi>{name}</bdi>
    </a>
  );
}

const STATUS_LOOKS = {
  accepted: ["good", "Accepted"],
  held: ["held", "Held"],
  void: ["bad", "Void"],
} as const;

export function StatusBadge({ status }: { status: Status }): JSX.Element {
  const [look, text] = STATUS_LOOKS[status];
  return <span class={`badge ${look}`}>{text}</span>;
}

const KINDS = { guest: "Guest", claimed: "Claimed", studio: "Studio's user" } as const;

export function AccountBadge({ player }: { player: AccountRecord }): JSX.Element {
  if (player.deletedAt !== null) return <span class="badge">Deleted</span>;
  return player.bannedAt === null ? (
    <span class="badge">{KINDS[player.kind]}</span>
  ) : (
    <span class="badge bad">Banned</span>
  );
}
