import type { LadderProgress } from "fairdeal-client";
import type { JSX } from "preact";
import { formatDuration, formatNumber } from "../../design/format.ts";
import { Icon } from "../../design/icon.tsx";
import { RARELY } from "../../design/live.ts";
import { Loaded } from "../../design/load.tsx";
import { t } from "../../language/text.ts";
import { Panel } from "../../parts/panel.tsx";
import { startGame } from "../../play/start.ts";
import { useRead } from "../../shell/connected.tsx";
import type { OfferedGame } from "../../shell/connected.tsx";

/** A glimpse of the way ahead, without a wall of buttons that do nothing. */
const LOCKED_SHOWN = 11;

export function Ladder({ game }: { game: OfferedGame }): JSX.Element {
  const load = useRead((client, call) => client.practice.ladder(game.name, call), [], RARELY);
  return (
    <Panel title={t("Level ladder")} icon="flag">
      <Loaded load={load} waiting={t("Loading your progress")}>
        {(progress) => <Rungs game={game} progress={progress} />}
      </Loaded>
    </Panel>
  );
}

function Rungs({ game, progress }: { game: OfferedGame; progress: LadderProgress }): JSX.Element {
  const { levels, next, won } = progress;
  const scores = new Map(won.map(({ level, score }) => [level, score]));
  return (
    <>
      <label class="ladder-progress muted">
        {t("{count} of {levels} won", { count: won.length, levels })}
        <progress value={won.length} max={levels} />
      </label>
      <div class="ladder number">
        {game.ladder.slice(0, next + LOCKED_SHOWN).map(({ level }) => {
          const score = scores.get(level);
          const label =
            score !== undefined
              ? t("Level {level}, won with {score}", { level, score: formatNumber(score) })
              : level > next
                ? t("Level {level}, locked", { level })
                : t("Level {level}, next", { level });
          return (
            <button
              key={level}
              class={`button${score === undefined && level <= next ? " primary" : ""}`}
              disabled={level > next}
              title={label}
              aria-label={label}
              onClick={() => startGame(game.name, { level })}
            >
              {level}
              {score !== undefined && <Icon name="check" />}
            </button>
          );
        })}
      </div>
    </>
  );
}

export function OperatorLevels({ game }: { game: OfferedGame }): JSX.Element {
  return (
    <Panel title={t("House levels")} icon="hint">
      <div class="house-levels">
        {game.levels.map(({ name, par, timeLimitSeconds }) => (
          <button key={name} class="button summary" onClick={() => startGame(game.name, { level: name })}>
            <bdi>{name}</bdi>
            <small>
              {par !== null && `${t("Par {par}", { par })} · `}
              {timeLimitSeconds ? formatDuration(timeLimitSeconds * 1000) : t("No time limit")}
            </small>
          </button>
        ))}
      </div>
    </Panel>
  );
}
