import type { GameInfo } from "fairdeal-client";
import type { JSX } from "preact";
import { counted, formatDuration } from "../../design/format.ts";
import { paths } from "../paths.ts";

export function OfferedGame({ game }: { game: GameInfo }): JSX.Element {
  return (
    <section class="offered-game" aria-label={game.title}>
      <h3>
        <bdi>{game.title}</bdi>
      </h3>
      <ul class="rows">
        {game.presets.map(({ name, title, edition, rankedSeconds }) => (
          <li key={name}>
            <div class="summary">
              <bdi>{title}</bdi>
              <small>
                Preset {name}
                {edition > 1 && `, edition ${edition}`} ·{" "}
                {rankedSeconds === null
                  ? "practice only"
                  : `ranked in ${formatDuration(rankedSeconds * 1000)}`}
              </small>
            </div>
            {name === game.defaultPreset && <span class="badge">Default</span>}
          </li>
        ))}
        {game.packs.map(({ name, title, levelCount, offline }) => (
          <li key={`pack ${name}`}>
            <div class="summary">
              <bdi>{title}</bdi>
              <small>
                Pack {name} · {counted(levelCount, "level")}
                {offline && " · offline"}
              </small>
            </div>
            <a href={paths.curve(game.name, name)} aria-label={`Difficulty of ${title}`}>
              Difficulty
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
