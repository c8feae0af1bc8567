import type { PlayOptions, Session, SessionInfo } from "fairdeal-client";
import { MODES } from "fairdeal-client";
import type { JSX } from "preact";
import { useLoad } from "../design/load.tsx";
import type { GameEntry } from "../games/table.ts";
import { t } from "../language/text.ts";
import { getClient } from "../shell/client.ts";
import { paths } from "../shell/paths.ts";
import { startGame } from "./start.ts";

interface PlayAgainProps {
  session: Session;
  game: GameEntry;
  won: boolean;
}

export function PlayAgain({ session: { info }, game, won }: PlayAgainProps): JSX.Element {
  const { level } = info;
  const climbed = won && typeof level === "number";
  const ladder = useLoad(
    async (signal) => (climbed ? (await getClient()).practice.ladder(game.name, { signal }) : null),
    [climbed],
  );
  const atTop = ladder.state === "ready" && ladder.value?.levels === level;
  const hasNext = climbed && !atTop;
  // Its page knows whether any round is left, and spends none by a stray click.
  if (MODES[info.mode].board === "tournament") {
    return (
      <a class="button primary" href={paths.boardOf(info)}>
        {t("Back to the tournament")}
      </a>
    );
  }
  return (
    <>
      {climbed && atTop && <p>{t("That was the last level. You have climbed the whole ladder.")}</p>}
      <div class="dialog-actions">
        {hasNext && (
          <button class="button primary" onClick={() => startGame(game.name, { level: level + 1 })}>
            {t("Next level")}
          </button>
        )}
        <button class={`button${hasNext ? "" : " primary"}`} onClick={() => playAgain(game, info)}>
          {MODES[info.mode].board === "daily" ? t("Play a ranked game") : t("Play again")}
        </button>
      </div>
    </>
  );
}

/** The same level or numbered deal, and otherwise a new deal on the same terms. */
export function playAgain(game: GameEntry, info: SessionInfo): void {
  startGame(game.name, sameAgain(game, info));
}

function sameAgain(
  { numberedDeals }: GameEntry,
  { mode, preset, level, dealNumber, difficulty }: SessionInfo,
): PlayOptions {
  if (numberedDeals && dealNumber !== null) return { level: numberedDeals.level(dealNumber) };
  if (!MODES[mode].rankedDeal)
    return level === null ? { preset, difficulty: difficulty ?? undefined } : { level };

  // The daily has one attempt.
  return { mode: MODES[mode].rated ? (mode as PlayOptions["mode"]) : "ranked", preset };
}
