import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Loaded, useLoad } from "../design/load.tsx";
import { Form } from "./form.tsx";

interface Page<Item> {
  items: readonly Item[];
  next: string | null;
}

interface PagedListProps<Item> {
  /** Such as "your matches". */
  what: string;
  read: (options: { cursor?: string; signal?: AbortSignal }) => Promise<Page<Item>>;
  empty: ComponentChildren;
  /** An `<li>`. */
  children: (item: Item) => ComponentChildren;
}

/** A list that grows a page at a time. Change its `key` to read it afresh. */
export function PagedList<Item>({ what, read, empty, children }: PagedListProps<Item>): JSX.Element {
  const first = useLoad((signal) => read({ signal }), []);
  const [later, setLater] = useState<readonly Page<Item>[]>([]);
  return (
    <Loaded load={first} waiting={`Loading ${what}`}>
      {(page) => {
        if (page.items.length === 0) return empty;
        const { next } = later.at(-1) ?? page;
        return (
          <>
            <ul class="rows">{[page, ...later].flatMap(({ items }) => items).map(children)}</ul>
            {next !== null && (
              <Form
                action="Show more"
                variant="plain"
                onSubmit={async () => setLater([...later, await read({ cursor: next })])}
              />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
