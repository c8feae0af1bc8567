import type { JSX } from "preact";
import { formatNumber } from "../../design/format.ts";
import { Loaded } from "../../design/load.tsx";
import { t } from "../../language/text.ts";
import { Name } from "../../parts/name.tsx";
import { useConnection, useRead } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";

/** Where you stand before the rating board lists you, which takes a dozen duels or so. */
export function UnlistedRating({ game, preset }: { game: string; preset: string }): JSX.Element {
  const { id, name } = useConnection().client.player;
  const load = useRead(
    async ({ ratings }, call) =>
      (await ratings.mine(call)).find((each) => each.game === game && each.preset === preset),
    [game, preset],
  );
  return (
    <div class="stack unlisted">
      <Loaded load={load} waiting={t("Loading your rating")}>
        {(mine) => (
          <>
            <div class="own-rating number">
              <Name playerId={id} name={name} you />
              <strong>{mine ? formatNumber(mine.rating) : t("Unrated")}</strong>
            </div>
            <p class="muted">
              {mine && `${t("Won {wins}, drawn {draws}, lost {losses}.", mine)} `}
              {!mine
                ? t("You get a rating when both players of your first duel have finished.")
                : mine.provisional
                  ? t("You get a place once your rating is no longer provisional, after about 13 duels.")
                  : t("Your next rated duel gives you a place.")}{" "}
              <a href={paths.matches}>{t("Your matches")}</a>
            </p>
          </>
        )}
      </Loaded>
    </div>
  );
}
