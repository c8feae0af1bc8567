import type { JSX } from "preact";
import { formatDuration } from "../../design/format.ts";
import { RARELY } from "../../design/live.ts";
import { Loaded } from "../../design/load.tsx";
import { t } from "../../language/text.ts";
import { Panel } from "../../parts/panel.tsx";
import { Stars } from "../../parts/stars.tsx";
import { startGame } from "../../play/start.ts";
import { useRead } from "../../shell/connected.tsx";
import type { OfferedGame } from "../../shell/connected.tsx";
import { LevelMap } from "../levels/level-map.tsx";

export function Ladder({ game }: { game: OfferedGame }): JSX.Element {
  const load = useRead((client, call) => client.campaigns.progress(game.name, "@ladder", call), [], RARELY);
  return (
    <Panel title={t("Level ladder")} icon="flag">
      <Loaded load={load} waiting={t("Loading your progress")}>
        {(progress) => <LevelMap progress={progress} onPlay={(level) => startGame(game.name, { level })} />}
      </Loaded>
    </Panel>
  );
}

export function OperatorLevels({ game }: { game: OfferedGame }): JSX.Element {
  const load = useRead((client, call) => client.campaigns.progress(game.name, "@levels", call), [], RARELY);
  const earned = load.state === "ready" ? load.value.levels : [];
  return (
    <Panel title={t("House levels")} icon="hint">
      <div class="house-levels">
        {game.levels.map(({ name, par, timeLimitSeconds }, index) => (
          <button key={name} class="button summary" onClick={() => startGame(game.name, { level: name })}>
            <bdi>{name}</bdi>
            <Stars earned={earned[index]?.stars ?? 0} />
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
