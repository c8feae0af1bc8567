import type { Result, Session } from "fairdeal-client";
import { MODES } from "fairdeal-client";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { formatDuration, formatNumber } from "../design/format.ts";
import { Icon } from "../design/icon.tsx";
import { useLoad } from "../design/load.tsx";
import type { GameEntry } from "../games/table.ts";
import { rich, t } from "../language/text.ts";
import { aidsText } from "../parts/aids.ts";
import { Stars } from "../parts/stars.tsx";
import { paths } from "../shell/paths.ts";
import { MatchOutcome } from "./match-outcome.tsx";
import { NextLevel } from "./next-level.tsx";
import { PlayAgain } from "./play-again.tsx";
import { Rematch } from "./rematch.tsx";
import "./result.css";
import { lossOf, whyVoid } from "./words.ts";

interface ResultPanelProps {
  session: Session;
  game: GameEntry;
  result: Result;
}

export function ResultPanel({ session, game, result }: ResultPanelProps): JSX.Element {
  const { info, match } = session;
  const won = result.outcome === "won";
  // Whoever gives up at a dead end has lost to that.
  const reason = (result.reason === "resigned" && session.deadEnd) || result.reason;
  const panel = useRef<HTMLElement>(null);
  // The panel and not a button, so that one Enter too many does not deal a new game.
  useLayoutEffect(() => panel.current!.focus({ preventScroll: true }), []);
  const seedCheck = useLoad(() => session.finished, [session]);

  return (
    <div class={`play-overlay ${result.reason === "resigned" ? "" : "after-last-move"}`}>
      {won && <Confetti />}
      <section
        ref={panel}
        class={`card result${won ? " won" : ""}`}
        tabIndex={-1}
        aria-labelledby="result-title result-score"
      >
        {result.stars ? (
          <Stars earned={result.stars} />
        ) : (
          <Icon name={won ? "trophy" : result.reason === "timeout" ? "clock" : "flag"} />
        )}
        <h2 id="result-title">{won ? t("Solved!") : lossOf(reason)}</h2>
        {info.offline ? (
          <p id="result-score" class="muted">
            {t("Played offline. It counts for your progress once it is uploaded, but for no board.")}
          </p>
        ) : (
          <p id="result-score" class="result-score number">
            {rich("{score} points", { score: <strong>{formatNumber(result.score)}</strong> })}
          </p>
        )}
        <dl class="result-figures number">
          {!info.offline && <Figure name={t("Time")} value={formatDuration(result.elapsedMs)} />}
          <Figure name={t("Moves")} value={result.moves} />
          {info.par !== null && <Figure name={t("Par")} value={info.par} />}
          <Figure name={t("Undos")} value={result.undos} />
        </dl>
        {aidsText(result.aids) && (
          <p class="muted">{t("Aids used: {aids}", { aids: aidsText(result.aids) })}</p>
        )}
        {result.status === "held" && (
          <Caveat title={t("Under review")}>
            {t("This result is on hold, and does not count yet.")}{" "}
            <a href={paths.profile}>{t("See why, or ask for a review")}</a>
          </Caveat>
        )}
        {result.status === "void" && <Caveat title={t("Void")}>{whyVoid(result.reason)}</Caveat>}
        {seedCheck.state === "failed" && (
          <Caveat title={t("Not the promised deal")}>
            {t("The seed revealed does not match the one committed to at the start.")}
          </Caveat>
        )}
        {match && <MatchOutcome match={match} />}
        {match && MODES[match.info.mode].lobby ? (
          <Rematch match={match} />
        ) : info.pack !== null ? (
          <NextLevel info={info} game={game} result={result} />
        ) : (
          <PlayAgain session={session} game={game} won={won} />
        )}
        <nav class="row" aria-label={t("After the game")}>
          {MODES[info.mode].board !== null && !info.offline && <a href={paths.boardOf(info)}>{t("Board")}</a>}
          {!info.offline && <a href={paths.replay(session.id)}>{t("Replay")}</a>}
          {match && <a href={paths.matches}>{t("Matches")}</a>}
          {info.pack === null ? (
            <a href={paths.home}>{t("All games")}</a>
          ) : (
            <a href={paths.pack(game.name, info.pack)}>{t("Level map")}</a>
          )}
        </nav>
      </section>
    </div>
  );
}

function Figure({ name, value }: { name: string; value: string | number }): JSX.Element {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function Caveat({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <p class="result-caveat">
      <strong>{t("{sentence}.", { sentence: title })}</strong> {children}
    </p>
  );
}

const SCRAPS = 70;

function Confetti(): JSX.Element {
  return useMemo(
    () => (
      <div class="confetti" aria-hidden="true">
        {Array.from({ length: SCRAPS }, () => (
          <i
            style={{
              "--across": Math.random(),
              "--pace": Math.random(),
              "--lag": Math.random(),
              "--hue": Math.random() * 360,
            }}
          />
        ))}
      </div>
    ),
    [],
  );
}
