import type { Session } from "fairdeal-client";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import type { IconName } from "../design/icon.tsx";
import { useUntilNextAction } from "../games/stage/feedback.ts";
import type { GameEntry } from "../games/table.ts";
import { lossOf, refusalOf } from "./words.ts";

interface StatusProps {
  session: Session;
  game: GameEntry;
  events: object;
  hint: string | undefined;
}

/** The one thing that most needs saying while the game goes on. */
export function Status({ session, game, events, hint }: StatusProps): JSX.Element | null {
  const [refusal, setRefusal] = useUntilNextAction<string>(events);
  useLayoutEffect(() => session.on("refused", ({ code }) => setRefusal(code)), [session, events]);
  const { connection, deadEnd, view, info } = session;
  const wayOut = view.canUndo ? "Undo, or resign." : "You can only resign.";

  if (connection === "reconnecting") {
    return toast("offline", "Reconnecting. Play on: your moves are kept.", true);
  }
  if (hint) return toast("hint", hint);
  if (deadEnd && info.mode === "practice") return toast("alert", `${lossOf(deadEnd)}. ${wayOut}`, true);
  if (game.isStuck?.(view)) return toast("alert", `The moves that are left lead nowhere. ${wayOut}`, true);
  return refusal === null ? null : toast("alert", refusalOf(refusal), true);
}

function toast(icon: IconName, text: string, warning = false): JSX.Element {
  return (
    <p class={`toast${warning ? " warning" : ""}`}>
      <Icon name={icon} /> {text}
    </p>
  );
}
