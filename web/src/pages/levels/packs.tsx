import type { PackSummary } from "fairdeal-client";
import type { JSX } from "preact";
import { Icon } from "../../design/icon.tsx";
import { RARELY } from "../../design/live.ts";
import { plural, t } from "../../language/text.ts";
import { Panel } from "../../parts/panel.tsx";
import { readTotals } from "../../play/levels.ts";
import { useRead } from "../../shell/connected.tsx";
import type { OfferedGame } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { Totals } from "./level-map.tsx";

/** A game's packs. While their figures are loading or out of reach, their links still work. */
export function Packs({ game }: { game: OfferedGame }): JSX.Element {
  const load = useRead((client, call) => readTotals(client, game.name, call), [game], RARELY);
  const byPack = new Map(load.state === "ready" ? load.value.map((each) => [each.pack, each]) : []);
  return (
    <Panel title={t("Levels")} icon="flag">
      <div class="packs">
        {game.packs.map((pack) => {
          const totals = byPack.get(pack.name);
          return (
            <a key={pack.name} class="pack" href={paths.pack(game.name, pack.name)}>
              <strong>
                {totals?.unlocked === false && <Icon name="lock" />} <bdi>{pack.title}</bdi>
              </strong>
              {totals?.unlocked ? (
                <Totals totals={totals} />
              ) : (
                <small class="muted">
                  {totals
                    ? requirementOf(game, pack)
                    : plural(pack.levelCount, "{count} level", "{count} levels")}
                </small>
              )}
            </a>
          );
        })}
      </div>
    </Panel>
  );
}

export function requirementOf({ packs }: OfferedGame, { requires }: PackSummary): string {
  if (requires === null) return "";
  const pack = packs.find(({ name }) => name === requires.pack)?.title ?? requires.pack;
  return requires.stars === undefined
    ? t("Win every level of {pack} to open it.", { pack })
    : plural(
        requires.stars,
        "Earn {count} star in {pack} to open it.",
        "Earn {count} stars in {pack} to open it.",
        { pack },
      );
}
