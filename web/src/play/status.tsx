import type { Session } from "fairdeal-client";
import { MODES } from "fairdeal-client";
import type { JSX } from "preact";
import { Icon } from "../design/icon.tsx";
import type { IconName } from "../design/icon.tsx";
import { useKeys } from "../games/stage/keys.ts";
import type { GameEntry } from "../games/table.ts";
import { t } from "../language/text.ts";
import { boosterTitle } from "../parts/aids.ts";
import { goalOf } from "./next-level.tsx";
import { playAgain } from "./play-again.tsx";
import { lossOf } from "./words.ts";

interface StatusProps {
  session: Session;
  game: GameEntry;
  hint: string | undefined;
  /** Why the latest input moved nothing. */
  refusal: string | null;
}

/** The one thing that most needs saying while the game goes on, and the button that it calls for. */
export function Status({ session, game, hint, refusal }: StatusProps): JSX.Element {
  const { connection, deadEnd, view, info } = session;
  const { freeUndo } = MODES[info.mode];
  const finish = game.finishOf?.(session.legalActions(), view);
  const impasse = deadEnd
    ? lossOf(deadEnd)
    : game.isStuck?.(view)
      ? t("The moves that are left lead nowhere")
      : null;
  useKeys((key) => {
    if (key !== "f" || !finish) return false;
    void session.act(finish);
    return true;
  });

  function message(): JSX.Element | null {
    if (refusal && !deadEnd) return toast("alert", refusal, true);
    if (connection === "reconnecting")
      return toast("offline", t("Reconnecting. Play on: your moves are kept."), true);
    if (hint) return toast("hint", hint);
    const goal = session.seq === 0 && goalOf(info);
    if (impasse === null) return goal ? toast("star", goal) : null;
    const rescue = deadEnd ? session.legalBoosters()[0] : undefined;
    const otherWay = rescue ? boosterTitle(rescue.booster) : view.canUndo && t("Undo");
    return toast("alert", t("{title}. {text}", { title: impasse, text: waysOut(otherWay, freeUndo) }), true);
  }

  async function tryAgain(): Promise<void> {
    if ((await session.act({ type: "resign" })).ok) playAgain(game, info);
  }

  return (
    <>
      {message()}
      {finish && (
        <button class="button primary" aria-keyshortcuts="f" onClick={() => void session.act(finish)}>
          <Icon name="check" /> {t("Finish")}
        </button>
      )}
      {impasse && freeUndo && (
        <button class="button primary" onClick={() => void tryAgain()}>
          {t("Try again")}
        </button>
      )}
    </>
  );
}

function waysOut(aid: string | false, canRetry: boolean): string {
  if (!aid) return canRetry ? t("You can only try again.") : t("You can only resign.");
  return canRetry ? t("{aid}, or try again.", { aid }) : t("{aid}, or resign.", { aid });
}

function toast(icon: IconName, text: string, warning = false): JSX.Element {
  return (
    <p class={`toast${warning ? " warning" : ""}`}>
      <Icon name={icon} /> {text}
    </p>
  );
}
