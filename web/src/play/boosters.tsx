import type { BoosterAction, Session, SessionInfo } from "fairdeal-client";
import { MODES } from "fairdeal-client";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { RARELY, useLive } from "../design/live.ts";
import { useUntilNextAction } from "../games/stage/feedback.ts";
import { classes } from "../games/stage/piece.tsx";
import type { GameEntry } from "../games/table.ts";
import { t } from "../language/text.ts";
import { boosterTitle } from "../parts/aids.ts";
import { getClient } from "../shell/client.ts";
import "./boosters.css";
import { refusalOf } from "./words.ts";

interface BoostersProps {
  session: Session;
  game: GameEntry;
  playing: boolean;
  /** Those of the latest action. */
  events: object;
  onRefusal: (reason: string) => void;
}

/** Those that the session allows, except for extra time where there is no limit to extend. */
export function boostersIn({ boosters, deadline }: SessionInfo): string[] {
  return Object.keys(boosters).filter((name) => name !== "extraTime" || deadline !== null);
}

/** The boosters that a game allows, each with how many the player has. At a dead end, those that lead out. */
export function Boosters({ session, game, playing, events, onRefusal }: BoostersProps): JSX.Element {
  const { info, boostersUsed, deadEnd } = session;
  const owned = useLive(
    async (signal) => (await getClient()).boosters.balances({ signal }),
    [session],
    RARELY,
  );
  const [aiming, aim] = useUntilNextAction<string>(events);
  const spending = useRef(false);
  const legal = playing ? session.legalBoosters() : [];
  const usesOf = (name: string): BoosterAction[] => legal.filter(({ booster }) => booster === name);
  const countOf = (name: string): number | null =>
    owned.state === "ready" ? (owned.value[name] ?? 0) : null;
  const leftOf = (name: string): number => info.boosters[name]! - (boostersUsed[name] ?? 0);

  async function spend(action: BoosterAction): Promise<void> {
    if (spending.current) return;
    spending.current = true;
    aim(null);
    await session.act(action);
    spending.current = false;
    owned.reload();
  }

  function press(name: string, { detail: clicks }: MouseEvent): void {
    const [first] = usesOf(name);
    // A double click would spend two.
    if (!playing || clicks > 1) return;
    if (first === undefined)
      return onRefusal(refusalOf(leftOf(name) > 0 ? "booster.no_effect" : "booster.limit_reached"));
    // The count may be a minute old, and the player may have bought one since.
    if (countOf(name) === 0) {
      owned.reload();
      return onRefusal(refusalOf("booster.none_owned"));
    }
    if (first.target === undefined) void spend(first);
    else aim(name);
  }

  if (aiming !== null && usesOf(aiming).length > 0) {
    const targetName = game.boosters?.[aiming]?.target ?? t("Target");
    return (
      <div
        class="boosters"
        role="group"
        aria-label={t("Where to use {booster}", { booster: boosterTitle(aiming) })}
      >
        <span class="booster-prompt">{targetName}</span>
        {usesOf(aiming).map((action, index) => (
          <button
            key={action.target}
            ref={index === 0 ? focus : null}
            class="button booster-target"
            aria-label={`${targetName} ${action.target! + 1}`}
            onClick={({ detail: clicks }) => clicks > 1 || void spend(action)}
          >
            {action.target! + 1}
          </button>
        ))}
        <button class="button quiet booster-target" aria-label={t("Cancel")} onClick={() => aim(null)}>
          <Icon name="back" />
        </button>
      </div>
    );
  }

  const offering = playing && deadEnd !== null && legal.length > 0;
  const shown = boostersIn(info).filter((name) => !offering || usesOf(name).length > 0);
  return (
    <div class="boosters" role="group" aria-label={t("Boosters")}>
      {shown.map((name) => {
        const count = countOf(name);
        const terms = { booster: boosterTitle(name), left: leftOf(name) };
        const usable = usesOf(name).length > 0 && count !== 0;
        return (
          <button
            key={name}
            class={classes("button booster", { primary: offering && usable, offered: offering })}
            aria-disabled={!usable}
            aria-label={
              count === null
                ? t("{booster}: {left} allowed", terms)
                : t("{booster}: you have {count}, {left} allowed", { ...terms, count })
            }
            onClick={(event) => press(name, event)}
          >
            <Icon name={game.boosters?.[name]?.icon ?? (name === "extraTime" ? "clock" : "duel")} />
            <span>{boosterTitle(name)}</span>
            {count !== null && (
              <span key={count} class="booster-count number">
                {count > 99 ? "99+" : count}
              </span>
            )}
          </button>
        );
      })}
      {offering && !MODES[info.mode].freeUndo && (
        <button class="button" onClick={() => void session.act({ type: "resign" })}>
          {t("Give up")}
        </button>
      )}
    </div>
  );
}

function focus(button: HTMLElement | null): void {
  button?.focus();
}
