import type { Session } from "fairdeal-client";
import { useState } from "preact/hooks";
import { explain } from "../design/notice.tsx";
import type { GameEntry } from "../games/table.ts";
import { t } from "../language/text.ts";

interface Advice {
  readonly text: string;
  readonly action?: { readonly type: string };
}

const THINKING: Advice = { text: t("Looking for a way to win…") };
const NO_MOVE = {
  unwinnable: t("This can no longer be won. Undo a few moves and ask again."),
  unknown: t("No way to win was found in time. Play on or undo, then ask again."),
};

/** A hint is for one position, so it lapses with the next action's `events`, even if it arrives late. */
export function useHint(
  session: Session,
  game: GameEntry,
  events: object,
): Partial<Advice> & { ask: () => void } {
  const [given, setGiven] = useState<{ advice: Advice; after: object }>();
  const advice = given?.after === events ? given.advice : undefined;

  async function advise(): Promise<Advice> {
    const hint = await session.hint();
    // The request overtook a move that was still on its way.
    if (hint.seq < session.seq) return advise();
    if (hint.verdict !== "winnable") return { text: NO_MOVE[hint.verdict] };
    return {
      text: t("{sentence}.", { sentence: game.describe(hint.action, session.view) }),
      action: hint.action,
    };
  }

  async function ask(): Promise<void> {
    if (advice === THINKING) return;
    setGiven({ advice: THINKING, after: events });
    const answer = await advise().catch((error: unknown) => ({
      text: t("No hint. {text}", { text: explain(error).text }),
    }));
    setGiven((latest) => (latest?.after === events ? { advice: answer, after: events } : latest));
  }

  return { ...advice, ask: () => void ask() };
}
