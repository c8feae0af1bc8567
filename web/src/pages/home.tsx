import type { JSX } from "preact";
import { Icon } from "../design/icon.tsx";
import { useTitle } from "../design/title.ts";
import { GAMES } from "../games/registry.ts";
import { startGame } from "../play/start.ts";
import "./home.css";

export function Home(): JSX.Element {
  useTitle("Play");
  return (
    <div class="page">
      <div class="hero">
        <h1>
          Every deal <em>can be won.</em>
        </h1>
        <p class="muted">A solver has beaten each one before it reaches you. The rest is up to you.</p>
      </div>
      <div class="game-list">
        {GAMES.map(({ name, title, tagline, backdrop, Cover }) => (
          <article key={name} class="card game-card">
            <div class="game-cover" style={{ background: backdrop }} aria-hidden="true">
              <Cover />
            </div>
            <div class="game-about">
              <h2>{title}</h2>
              <p class="muted">{tagline}</p>
              <div class="row">
                <button class="button primary" aria-label={`Play ${title}`} onClick={() => startGame(name)}>
                  <Icon name="play" /> Play
                </button>
                <button
                  class="button"
                  aria-label={`Ranked ${title}`}
                  onClick={() => startGame(name, { mode: "ranked" })}
                >
                  <Icon name="trophy" /> Ranked
                </button>
              </div>
            </div>
          </article>
        ))}
      </div>
    </div>
  );
}
