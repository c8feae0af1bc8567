import { useState } from "preact/hooks";
import type { TableProps } from "../table.ts";

interface Remark {
  readonly text: string;
  /** The pieces to shake. */
  readonly pieces: readonly (string | number)[];
}

export interface Feedback {
  /** For screen readers: the latest remark, or else what the latest action did. */
  readonly announcement: string;
  say(text: string): void;
  /** Shakes the pieces, and hands the reason to the screen around the table, for all to read. */
  refuse(reason: string, shaking: Remark["pieces"]): void;
  joltOf(piece: string | number): object | undefined;
}

/** A table's answers to input that moved nothing. They last until the next action's `events`. */
export function useFeedback(events: object, narration: string, onRefusal: TableProps["onRefusal"]): Feedback {
  const [said, setSaid] = useState<Remark & { after: object }>();
  const remark = said?.after === events ? said : undefined;
  return {
    announcement: remark?.text ?? narration,
    say(text) {
      setSaid({ text, pieces: [], after: events });
      onRefusal?.(null);
    },
    refuse(reason, pieces) {
      setSaid({ text: "", pieces, after: events });
      onRefusal?.(reason);
    },
    joltOf: (piece) => (remark?.pieces.includes(piece) ? remark : undefined),
  };
}

/** State that lapses with the next action's `events`, as a selection must. */
export function useUntilNextAction<Value>(events: object): [Value | null, (value: Value | null) => void] {
  const [state, setState] = useState<{ value: Value | null; after: object }>();
  return [state?.after === events ? state.value : null, (value) => setState({ value, after: events })];
}
