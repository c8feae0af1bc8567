import type { JSX } from "preact";
import { useTitle } from "../../design/title.ts";
import { PresetChoice, presetIn } from "../../parts/game-choice.tsx";
import type { GamePageProps } from "../../parts/game-choice.tsx";
import { Panel } from "../../parts/panel.tsx";
import { paths } from "../../shell/paths.ts";
import { DailyMode, DuelMode, PrivateMode, RankedMode, TournamentMode } from "./competition.tsx";
import { Ladder, OperatorLevels } from "./levels.tsx";
import { NumberedDeal } from "./numbered-deal.tsx";
import { PracticeMode } from "./practice.tsx";
import { RecentMatches } from "./recent-matches.tsx";
import "./game.css";

/** Every way to play one game. */
export function GamePage(props: GamePageProps): JSX.Element {
  const { game } = props;
  const preset = presetIn(props, game.presets)!;
  useTitle(game.title);
  return (
    <div key={game.name} class="page game-page">
      <div class="card game-banner" style={{ background: game.backdrop }}>
        <div>
          <h1>{game.title}</h1>
          <p>{game.tagline}</p>
        </div>
        <div aria-hidden="true">
          <game.Cover />
        </div>
      </div>
      <PresetChoice
        presets={game.presets}
        preset={preset}
        to={(name) => paths.game(game.name, { preset: name })}
      />
      <div class="modes">
        <PracticeMode game={game} preset={preset} />
        {preset.rankedSeconds !== null && (
          <>
            <RankedMode game={game} preset={preset} />
            <DailyMode game={game} />
            <DuelMode game={game} preset={preset} />
            <PrivateMode game={game} preset={preset} />
            <TournamentMode game={game} />
          </>
        )}
      </div>
      {game.ladder.length > 0 && <Ladder game={game} />}
      {game.levels.length > 0 && <OperatorLevels game={game} />}
      <div class="game-notes">
        <NumberedDeal game={game} />
        <RecentMatches game={game} />
        <Panel title="How to play" icon="help">
          <ul class="game-rules muted">
            {game.rules.map((rule) => (
              <li key={rule}>{rule}</li>
            ))}
          </ul>
        </Panel>
      </div>
    </div>
  );
}
