import type { JSX } from "preact";
import { useTitle } from "../../design/title.ts";
import { t } from "../../language/text.ts";
import { PresetChoice, presetIn } from "../../parts/game-choice.tsx";
import type { GamePageProps } from "../../parts/game-choice.tsx";
import { Panel } from "../../parts/panel.tsx";
import { useRead } from "../../shell/connected.tsx";
import type { OfferedGame } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { Packs } from "../levels/packs.tsx";
import { MatchRow } from "../matches/match-row.tsx";
import "./game.css";
import { DailyMode, DuelMode, PrivateMode, RankedMode, TournamentMode } from "./competition.tsx";
import { Ladder, OperatorLevels } from "./levels.tsx";
import { NumberedDeal, PracticeMode } from "./practice.tsx";

/** Every way to play one game. */
export function GamePage(props: GamePageProps): JSX.Element {
  const { game } = props;
  const preset = presetIn(props, game.presets);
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
      {game.packs.length > 0 && <Packs game={game} />}
      {preset && (
        <>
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
        </>
      )}
      {game.ladder.length > 0 && <Ladder game={game} />}
      {game.levels.length > 0 && <OperatorLevels game={game} />}
      <div class="game-notes">
        {preset && <NumberedDeal game={game} />}
        <RecentMatches game={game} />
        {game.rules.length > 0 && (
          <Panel title={t("How to play")} icon="help">
            <ul class="game-rules muted">
              {game.rules.map((rule) => (
                <li key={rule}>{rule}</li>
              ))}
            </ul>
          </Panel>
        )}
      </div>
    </div>
  );
}

const MATCHES_SHOWN = 2;

/** Those of the player's latest matches that were of this game. */
function RecentMatches({ game }: { game: OfferedGame }): JSX.Element | null {
  const load = useRead((client, call) => client.matches.list(call), []);
  const matches =
    load.state === "ready" ? load.value.matches.filter((match) => match.game === game.name) : [];
  if (matches.length === 0) return null;
  return (
    <Panel
      title={t("Recent matches")}
      icon="duel"
      aside={<a href={paths.matches}>{t("All your matches")}</a>}
    >
      <ul class="rows">
        {matches.slice(0, MATCHES_SHOWN).map((match) => (
          <MatchRow key={match.id} match={match} />
        ))}
      </ul>
    </Panel>
  );
}
