import type { Games } from "fairdeal-client";
import { useRef } from "preact/hooks";

type View = Games["pick-and-match"]["view"];
type TrayItem = View["tray"][number];

const MATCH_SIZE = 3;
/** A fast player makes a match before the last one has faded. */
const MATCHES_KEPT = 2;

export interface Matched extends TrayItem {
  readonly slot: number;
}

/**
 * The tiles of the latest matches, which the view has dropped, with the slots where they met. It
 * compares views, since a tile that was taken before the server had named it matches with no event.
 */
export function useMatched(view: View): readonly Matched[] {
  const memory = useRef({ view, matched: [] as readonly Matched[] });
  const before = memory.current;
  const present = new Set([...view.items, ...view.tray].map(({ id }) => id));
  const isGone = ({ id }: TrayItem): boolean => !present.has(id);
  const gone = [...before.view.tray, ...before.view.items].filter(isGone);
  const first = before.view.tray.findIndex(isGone);
  const fresh =
    gone.length === MATCH_SIZE && first >= 0
      ? gone.map(({ id }, index) => ({ ...gone[0]!, id, slot: first + index }))
      : [];
  const matched = [...before.matched.filter(isGone), ...fresh].slice(-MATCH_SIZE * MATCHES_KEPT);
  memory.current = { view, matched };
  return matched;
}
