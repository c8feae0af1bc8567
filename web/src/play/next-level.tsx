import type { Result, SessionInfo } from "fairdeal-client";
import type { JSX } from "preact";
import { formatDuration, formatNumber } from "../design/format.ts";
import { useLoad } from "../design/load.tsx";
import { knownOffer, variantTitle } from "../games/offer.ts";
import type { GameEntry } from "../games/table.ts";
import { plural, t } from "../language/text.ts";
import { MOST_STARS } from "../parts/stars.tsx";
import { getClient } from "../shell/client.ts";
import { paths } from "../shell/paths.ts";
import { readPack, readTotals, startLevel } from "./levels.ts";

/** What it takes to earn all the stars. Offline, only moves are counted. */
export function goalOf({ starThresholds, offline }: SessionInfo): string | null {
  if (starThresholds === null || (offline && starThresholds.by !== "moves")) return null;
  const { by, three } = starThresholds;
  if (by === "seconds") return t("Three stars within {time}", { time: formatDuration(three * 1000) });
  if (by === "score") return t("Three stars from {score} points", { score: formatNumber(three) });
  return plural(three, "Three stars in {count} move", "Three stars in {count} moves");
}

/** The way on from a level of a pack. */
export function NextLevel({
  info,
  game,
  result,
}: {
  info: SessionInfo;
  game: GameEntry;
  result: Result;
}): JSX.Element {
  const pack = info.pack!;
  const won = result.outcome === "won";
  const ahead = useLoad(async (signal) => {
    const client = await getClient();
    const { levels } = (await readPack(client, game.name, pack, { signal })).progress;
    // By its id, since levels may have been inserted meanwhile.
    const level = levels.find(({ id }) => id === info.levelId)?.number;
    const following = level === undefined ? undefined : levels[level];
    if (!won || following || level === undefined) return { level, following };
    const packs = await readTotals(client, game.name, { signal });
    const later = packs.slice(packs.findIndex((each) => each.pack === pack) + 1);
    return {
      level,
      isLast: true,
      nextPack: later.find((each) => each.unlocked && each.won < each.levelCount)?.pack,
    };
  }, []);
  if (ahead.state === "loading") return <div class="dialog-actions awaited" />;
  const { level, following, isLast, nextPack } =
    ahead.state === "ready" ? ahead.value : ({} as Record<string, undefined>);
  const goesOn = won && following?.unlocked;
  return (
    <>
      {won && goalOf(info) && result.stars !== MOST_STARS && <p class="muted">{goalOf(info)}</p>}
      {isLast && <p>{t("That was the last level of this pack.")}</p>}
      <div class="dialog-actions">
        {goesOn && (
          <button class="button primary" onClick={() => startLevel(game.name, pack, following.number)}>
            {t("Next level")}
          </button>
        )}
        {nextPack && (
          <a class="button primary" href={paths.pack(game.name, nextPack)}>
            {t("On to {title}", { title: variantTitle(knownOffer(), { ...info, pack: nextPack }) })}
          </a>
        )}
        {level !== undefined && (
          <button class={`button${won ? "" : " primary"}`} onClick={() => startLevel(game.name, pack, level)}>
            {t("Play again")}
          </button>
        )}
      </div>
    </>
  );
}
