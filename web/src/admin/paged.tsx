import type { Operator } from "fairdeal-client/operator";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Loaded } from "../design/load.tsx";
import { useRead } from "./operator.ts";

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
