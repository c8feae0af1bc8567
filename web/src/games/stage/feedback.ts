import { useState } from "preact/hooks";

interface Remark {
  readonly text: string;
  /** The pieces to shake. */
  readonly pieces: readonly (string | number)[];
}

export interface Feedback {
  /** For screen readers: the latest remark, or else what the latest action did. */
  readonly announcement: string;
  say(text: string, shaking?: Remark["pieces"]): void;
  joltOf(piece: string | number): object | undefined;
}

/** A table's answers to input that moved nothing. They last until the next action's `events`. */
export function useFeedback(events: object, narration: string): Feedback {
  const [said, setSaid] = useState<Remark & { after: object }>();
  const remark = said?.after === events ? said : undefined;
  return {
    announcement: remark?.text ?? narration,
    say: (text, pieces = []) => setSaid({ text, pieces, after: events }),
    joltOf: (piece) => (remark?.pieces.includes(piece) ? remark : undefined),
  };
}

/** State that lapses with the next action's `events`, as a selection must. */
export function useUntilNextAction<Value>(events: object): [Value | null, (value: Value | null) => void] {
  const [state, setState] = useState<{ value: Value | null; after: object }>();
  return [state?.after === events ? state.value : null, (value) => setState({ value, after: events })];
}
