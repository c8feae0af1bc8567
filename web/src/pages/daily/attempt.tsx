import type { DailyAttempt } from "fairdeal-client";
import type { JSX } from "preact";
import { formatNumber } from "../../design/format.ts";
import type { GameEntry } from "../../games/table.ts";
import { rich, t } from "../../language/text.ts";
import { ResultBadge } from "../../parts/result.tsx";
import { startGame } from "../../play/start.ts";
import { paths } from "../../shell/paths.ts";

/** What there is to do about today's deal: play it, go on with it, or see how it went. */
export function DailyAction({
  game,
  attempt,
}: {
  game: GameEntry;
  attempt: DailyAttempt | null;
}): JSX.Element {
  return (
    <div class="row">
      {attempt === null ? (
        <button class="button primary" onClick={() => startGame(game.name, { mode: "daily" })}>
          {t("Play today's deal")}
        </button>
      ) : attempt.result === null ? (
        <a class="button primary" href={paths.play(attempt.sessionId)}>
          {t("Continue today's deal")}
        </a>
      ) : (
        <>
          <ResultBadge result={attempt.result} />
          <span>
            {rich("You scored {score} today.", {
              score: <strong>{formatNumber(attempt.result.score)}</strong>,
            })}
          </span>
        </>
      )}
    </div>
  );
}
