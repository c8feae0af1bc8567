import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { formatDuration } from "../../design/format.ts";
import { Icon } from "../../design/icon.tsx";
import { t } from "../../language/text.ts";

const SPEEDS = [1, 2, 4];
/** Playback keeps the player's rhythm, but not a long think or a break. */
const LONGEST_PAUSE_MS = 2000;

interface ScrubberProps {
  /** When each step was taken. The first is the deal. */
  steps: readonly { readonly at: number }[];
  index: number;
  /** What happened at `index`, for a screen reader. */
  caption: string;
  onSeek: (index: number) => void;
}

export function Scrubber({ steps, index, caption, onSeek }: ScrubberProps): JSX.Element {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const last = steps.length - 1;
  const { at } = steps[index]!;

  useLayoutEffect(() => {
    if (!playing) return;
    if (index === last) return setPlaying(false);
    const pause = Math.min(steps[index + 1]!.at - at, LONGEST_PAUSE_MS);
    const timer = setTimeout(() => onSeek(index + 1), pause / speed);
    return () => clearTimeout(timer);
  }, [playing, index, speed]);

  function seek(to: number): void {
    setPlaying(false);
    onSeek(Math.max(0, Math.min(last, to)));
  }
  function toggle(): void {
    if (index === last) onSeek(0);
    setPlaying(!playing);
  }

  return (
    <div class="scrubber" role="group" aria-label={t("Playback")}>
      <input
        type="range"
        aria-label={t("Step")}
        aria-valuetext={t("{index} of {last}: {caption}", { index, last, caption })}
        max={last}
        value={index}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <div class="scrubber-buttons">
        <button class="button round quiet" aria-label={t("Step back")} onClick={() => seek(index - 1)}>
          <Icon name="back" />
        </button>
        <button
          class="button round primary"
          aria-label={playing ? t("Pause") : t("Play|a replay")}
          onClick={toggle}
        >
          <Icon name={playing ? "pause" : "play"} />
        </button>
        <button class="button round quiet" aria-label={t("Step forward")} onClick={() => seek(index + 1)}>
          <Icon name="forward" />
        </button>
      </div>
      <span class="muted number">
        {index} / {last} · {formatDuration(at)}
      </span>
      <button
        class="button round quiet"
        aria-label={t("Speed {speed}×", { speed })}
        onClick={() => setSpeed(SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length]!)}
      >
        {speed}×
      </button>
    </div>
  );
}
