import type { SessionInfo } from "fairdeal-client";
import { MODES } from "fairdeal-client";
import type { JSX } from "preact";
import { Icon } from "../../design/icon.tsx";
import { RARELY, useLive } from "../../design/live.ts";
import { Loaded } from "../../design/load.tsx";
import { useTitle } from "../../design/title.ts";
import { findGame, OFFER_PACE, readOffer } from "../../games/offer.ts";
import type { OfferedGame } from "../../games/offer.ts";
import { rich, t } from "../../language/text.ts";
import { When } from "../../parts/time.tsx";
import { startGame } from "../../play/start.ts";
import { termsOf } from "../../play/words.ts";
import { getClient, hasPlayer } from "../../shell/client.ts";
import "./home.css";
import { paths } from "../../shell/paths.ts";
import { navigate } from "../../shell/router.ts";

export function HomePage(): JSX.Element {
  useTitle(t("Play"));
  const offer = useLive(readOffer, [], OFFER_PACE);
  return (
    <div class="page">
      <div class="hero">
        <h1>{rich("Every ranked deal {canBeWon}", { canBeWon: <em>{t("can be won.")}</em> })}</h1>
        <p class="muted">{t("A solver has beaten each one before it reaches you. The rest is up to you.")}</p>
      </div>
      <OpenGame />
      <Loaded load={offer} waiting={t("Connecting")}>
        {(games) => (
          <div class="game-list">
            {games.map((game) => (
              <GameCard key={game.name} game={game} />
            ))}
          </div>
        )}
      </Loaded>
      <p class="home-proof muted">
        <Icon name="shield" />
        <span>
          {t("Results are signed, and your browser can check any of them.")}{" "}
          <a href={paths.replay()}>{t("Check a replay")}</a>
        </span>
      </p>
    </div>
  );
}

function GameCard({ game }: { game: OfferedGame }): JSX.Element {
  const { name, title, tagline, backdrop, Cover, presets, defaultPreset } = game;
  const usual = presets.find((preset) => preset.name === defaultPreset);
  const ranked = [usual, ...presets].find((preset) => preset && preset.rankedSeconds !== null);
  return (
    <article class="card game-card">
      <a
        class="game-cover"
        href={paths.game(name)}
        style={{ background: backdrop }}
        tabIndex={-1}
        aria-hidden
      >
        <Cover />
      </a>
      <div class="game-about">
        <h2>{title}</h2>
        <p class="muted">{tagline}</p>
        <div class="row">
          <button
            class="button primary"
            aria-label={t("Play {title}", { title })}
            onClick={() => (usual && game.packs.length === 0 ? startGame(name) : navigate(paths.game(name)))}
          >
            <Icon name="play" /> {t("Play")}
          </button>
          {ranked && (
            <button
              class="button"
              aria-label={t("Ranked {title}", { title })}
              onClick={() => startGame(name, { mode: "ranked", preset: ranked.name })}
            >
              <Icon name="boards" /> {t("Ranked")}
            </button>
          )}
        </div>
      </div>
      <a class="game-modes" href={paths.game(name)} aria-label={t("All modes of {title}", { title })}>
        {t("All modes")} <Icon name="forward" />
      </a>
    </article>
  );
}

/** The game whose clock is running, or else the latest that was left open. */
function OpenGame(): JSX.Element | null {
  const load = useLive(
    async (signal): Promise<SessionInfo | undefined> => {
      if (!hasPlayer()) return undefined;
      const { sessions } = await (await getClient()).account.openSessions({ signal });
      return sessions.find(({ mode }) => MODES[mode].takesSeat) ?? sessions[0];
    },
    [],
    RARELY,
  );
  const session = load.state === "ready" ? load.value : undefined;
  if (!session) return null;
  return (
    <section class="card open-game" aria-label={t("Your open game")}>
      <Icon name="clock" />
      <div class="summary">
        <strong>{findGame(session.game).title}</strong>
        <small>
          {termsOf(session)} ·{" "}
          {session.deadline === null ? <When at={session.startedAt} /> : t("The clock is running.")}
        </small>
      </div>
      <a class="button primary" href={paths.play(session.id)}>
        {t("Continue")}
      </a>
    </section>
  );
}
