import { useLayoutEffect, useState } from "preact/hooks";

/** Redraws at each event of a name, and gives how many there have been. */
export function useEventCount(target: EventTarget, name: string): number {
  const [count, setCount] = useState(0);
  useLayoutEffect(() => {
    const listener = (): void => setCount((before) => before + 1);
    target.addEventListener(name, listener);
    return () => target.removeEventListener(name, listener);
  }, [target, name]);
  return count;
}
