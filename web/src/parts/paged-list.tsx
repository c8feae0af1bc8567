import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { LIVE_EVERY_MS, useLastValue, useLive } from "../design/live.ts";
import type { Pace } from "../design/live.ts";
import { Loaded } from "../design/load.tsx";
import { t } from "../language/text.ts";
import "./parts.css";

interface Page<Item> {
  items: readonly Item[];
  next: string | null;
}

interface PagedListProps<Item> {
  /** Such as "Loading your matches". */
  waiting: string;
  read: (options: { cursor: string | undefined; signal: AbortSignal }) => Promise<Page<Item>>;
  pace?: Pace;
  empty: ComponentChildren;
  /** An `<li>`. */
  children: (item: Item) => ComponentChildren;
}

/** A live list that grows a page at a time. Give each list its own `key`. */
export function PagedList<Item>({ waiting, read, pace, empty, children }: PagedListProps<Item>): JSX.Element {
  const [pages, setPages] = useState(1);
  // All pages are read again, since a new item moves the others on. A longer list is read less often.
  const everyMs = pages * (pace?.everyMs ?? LIVE_EVERY_MS);
  const load = useLive((signal) => readPages(read, pages, signal), [pages], { everyMs });
  const busy = load.state === "loading";
  return (
    <Loaded load={useLastValue(load)} waiting={waiting}>
      {({ items, next }) =>
        items.length === 0 ? (
          empty
        ) : (
          <>
            <ul class="rows">{items.map(children)}</ul>
            {next !== null && (
              <button
                class="button show-more"
                aria-disabled={busy}
                onClick={() => busy || setPages(pages + 1)}
              >
                {t("Show more")}
              </button>
            )}
          </>
        )
      }
    </Loaded>
  );
}

async function readPages<Item>(
  read: PagedListProps<Item>["read"],
  pages: number,
  signal: AbortSignal,
): Promise<Page<Item>> {
  const items: Item[] = [];
  let next: string | null = null;
  do {
    const page: Page<Item> = await read({ cursor: next ?? undefined, signal });
    items.push(...page.items);
    next = page.next;
  } while (next !== null && --pages > 0);
  return { items, next };
}
