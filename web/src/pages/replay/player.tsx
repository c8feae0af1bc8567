import type { ReplayStep } from "fairdeal-client/replay";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../../design/format.ts";
import { GameTable } from "../../games/game-table.tsx";
import type { GameEntry } from "../../games/table.ts";
import { t } from "../../language/text.ts";
import { boosterTitle } from "../../parts/aids.ts";
import { Scrubber } from "./scrubber.tsx";
import "./player.css";

interface ReplayPlayerProps {
  game: GameEntry;
  /** From `replaySteps`. Give each replay its own `key`. */
  steps: readonly ReplayStep[];
  /** Shown under the scrubber. */
  children?: (index: number, onSeek: (index: number) => void) => ComponentChildren;
}

/** A read-only table with a scrubber. It needs no client, so any entry of the site can show it. */
export function ReplayPlayer({ game, steps, children }: ReplayPlayerProps): JSX.Element {
  const [index, setIndex] = useState(0);
  const { action, view, events, score } = steps[index]!;
  const caption = action === null ? t("The deal") : describe(game, action, steps[index - 1]!);
  return (
    <div class="card replay-player">
      <div class="replay-table" style={{ background: game.backdrop }}>
        <GameTable game={game} view={view} legal={[]} act={null} events={events} />
      </div>
      <p class="replay-caption">
        <span>{caption}</span>
        <strong class="number">{t("{score} points", { score: formatNumber(score) })}</strong>
      </p>
      <Scrubber steps={steps} index={index} caption={caption} onSeek={setIndex} />
      {children?.(index, setIndex)}
    </div>
  );
}

function describe(game: GameEntry, action: NonNullable<ReplayStep["action"]>, before: ReplayStep): string {
  if (action.type === "undo") return t("Undo");
  if (action.type === "booster" && "booster" in action)
    return t("Booster: {booster}", { booster: boosterTitle(action.booster) });
  return action.type === "resign" ? t("Resign") : game.describe(action, before.view);
}
