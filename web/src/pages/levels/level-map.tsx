import type { LevelProgress, PackProgress, PackTotals } from "fairdeal-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../../design/icon.tsx";
import { t } from "../../language/text.ts";
import { MOST_STARS, Stars } from "../../parts/stars.tsx";
import "./levels.css";

/** Whole rows of five on a phone, and of ten on a desktop. */
const LEVELS_SHOWN = 30;

interface LevelMapProps {
  progress: PackProgress;
  /** A level's own title, where it has one. */
  titleOf?: (level: number) => string | undefined;
  onPlay: (level: number) => void;
}

/** Levels with their stars and locks. It opens where the player has come to. */
export function LevelMap({ progress, titleOf, onPlay }: LevelMapProps): JSX.Element {
  const { levels, next } = progress;
  const [turnedTo, turnTo] = useState<number>();
  const first = Math.floor((Math.min(turnedTo ?? next, levels.length) - 1) / LEVELS_SHOWN) * LEVELS_SHOWN + 1;
  const last = Math.min(levels.length, first + LEVELS_SHOWN - 1);
  const turn = (label: string, icon: "back" | "forward", to: number): JSX.Element => {
    const exists = to >= 1 && to <= levels.length;
    return (
      <button
        class="button round"
        aria-label={label}
        aria-disabled={!exists}
        onClick={() => exists && turnTo(to)}
      >
        <Icon name={icon} />
      </button>
    );
  };
  return (
    <>
      <Totals totals={progress} />
      <ol class="level-map number">
        {levels.slice(first - 1, last).map((level) => {
          const { number, id, unlocked, stars } = level;
          const label = [labelOf(level, next), titleOf?.(number)].filter(Boolean).join(": ");
          const look = stars > 0 ? "won" : unlocked && number === next ? "primary" : "";
          return (
            <li key={id}>
              <button
                class={`button ${look}`}
                disabled={!unlocked}
                title={label}
                aria-label={label}
                onClick={() => onPlay(number)}
              >
                {number}
              </button>
              <span aria-hidden="true">{unlocked ? <Stars earned={stars} /> : <Icon name="lock" />}</span>
            </li>
          );
        })}
      </ol>
      {levels.length > LEVELS_SHOWN && (
        <div class="level-pager muted number">
          {turn(t("Earlier levels"), "back", first - 1)}
          {t("Levels {first} to {last}", { first, last })}
          {turn(t("Later levels"), "forward", last + 1)}
        </div>
      )}
    </>
  );
}

function labelOf({ number: level, unlocked, stars }: LevelProgress, next: number): string {
  if (stars > 0) return t("Level {level}, won with {stars} of 3 stars", { level, stars });
  if (!unlocked) return t("Level {level}, locked", { level });
  return level === next ? t("Level {level}, next", { level }) : t("Level {level}", { level });
}

export function Totals({ totals: { won, stars, levelCount } }: { totals: PackTotals }): JSX.Element {
  const most = MOST_STARS * levelCount;
  return (
    <div class="pack-totals muted number">
      <label>
        {t("{count} of {levels} won", { count: won, levels: levelCount })}
        <progress value={won} max={levelCount} />
      </label>
      <span class="stars" role="img" aria-label={t("{stars} of {most} stars", { stars, most })}>
        <span class="earned">
          <Icon name="star" />
        </span>
        <span class="muted">
          {stars} / {most}
        </span>
      </span>
    </div>
  );
}
