import type { Cohort, Tier } from "fairdeal-client";
import type { JSX } from "preact";
import { formatNumber } from "../../design/format.ts";
import { localTitle, t } from "../../language/text.ts";
import { Name } from "../../parts/name.tsx";
import { useConnection } from "../../shell/connected.tsx";
import "../boards/boards.css";

const ZONES = { up: t("Promotion zone"), stay: t("Staying"), down: t("Demotion zone") };

/** The whole cohort, with a heading wherever a zone begins. */
export function CohortTable({ cohort, tiers }: { cohort: Cohort; tiers: readonly Tier[] }): JSX.Element {
  const you = useConnection().client.player.id;
  const { entries } = cohort;
  const rows = entries.flatMap(({ place, playerId, name, tier, points, movement }, index) => [
    movement !== entries[index - 1]?.movement && (
      <tr key={place} class="league-zone" data-movement={movement}>
        <td class="text" colSpan={3}>
          {ZONES[movement]}
        </td>
      </tr>
    ),
    <tr key={playerId} data-movement={movement} aria-current={playerId === you || undefined}>
      <td class="text">
        <span class="rank">{formatNumber(place)}</span>
      </td>
      <th class="text" scope="row">
        <Name playerId={playerId} name={name} you={playerId === you} />
        {tier !== cohort.tier && (
          <small class="muted"> {localTitle(tiers.find((each) => each.name === tier)!)}</small>
        )}
      </th>
      <td>
        <strong>{formatNumber(points)}</strong>
      </td>
    </tr>,
  ]);
  return (
    <div class="ranking">
      <table class="data-table number">
        <thead>
          <tr>
            <th class="text league-place">{t("Rank")}</th>
            <th class="text">{t("Player")}</th>
            <th class="league-points">{t("Points")}</th>
          </tr>
        </thead>
        <tbody>{rows}</tbody>
      </table>
    </div>
  );
}
