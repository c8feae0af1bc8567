import type { Comparison } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { counted, formatNumber } from "../design/format.ts";
import { RARELY } from "../design/live.ts";
import { Panel } from "../parts/panel.tsx";
import { useRead } from "./operator.ts";
import { paths } from "./paths.ts";
import { gameOf } from "./words.ts";

const PLOT = { width: 360, height: 230, left: 46, right: 352, top: 18, bottom: 190 };
/** The pace's scale is logarithmic, and quickest on the right, so that the best play is in the top right corner. */
const PACE = { slowestMs: 5000, quickestMs: 100, ticks: [4000, 2000, 1000, 500, 250, 125] };
const SCORE_STEP = 100;

/** A player's latest wins in each preset, among the server's trusted players. */
export function Comparisons({
  playerId,
  shown,
}: {
  playerId: string;
  shown: string | undefined;
}): JSX.Element | null {
  const load = useRead((operator, signal) => operator.evidence(playerId, { signal }), [], RARELY);
  if (load.state !== "ready" || load.value.presets.length === 0) return null;
  return (
    <Panel title="Against other players">
      {load.value.presets.map((each) => (
        <Scatter key={each.wins[0]?.sessionId} comparison={each} playerId={playerId} shown={shown} />
      ))}
    </Panel>
  );
}

function xOf(paceMs: number): number {
  const share = Math.log(PACE.slowestMs / Math.max(1, paceMs)) / Math.log(PACE.slowestMs / PACE.quickestMs);
  return PLOT.left + Math.min(1, Math.max(0, share)) * (PLOT.right - PLOT.left);
}

interface ScatterProps {
  comparison: Comparison;
  playerId: string;
  shown: string | undefined;
}

function Scatter({ comparison, playerId, shown }: ScatterProps): JSX.Element {
  const { expertMs, wins, people } = comparison;
  const scores = [...wins.map(({ score }) => score), ...people.map(({ best }) => best)];
  const lowest = SCORE_STEP * (Math.ceil(Math.min(...scores) / SCORE_STEP) - 1);
  const highest = SCORE_STEP * (Math.floor(Math.max(...scores) / SCORE_STEP) + 1);
  const yOf = (score: number): number =>
    PLOT.bottom - ((score - lowest) / (highest - lowest)) * (PLOT.bottom - PLOT.top);
  return (
    <figure class="comparison">
      <figcaption>
        <h3>{gameOf(comparison)}</h3>
      </figcaption>
      <svg
        role="group"
        aria-label={`Score against pace: ${counted(wins.length, "win")} of this player, and ${counted(people.length, "trusted player")}`}
        viewBox={`0 0 ${PLOT.width} ${PLOT.height}`}
      >
        {[lowest, (lowest + highest) / 2, highest].map((score) => (
          <g key={score}>
            <line x1={PLOT.left} x2={PLOT.right} y1={yOf(score)} y2={yOf(score)} />
            <text x={PLOT.left - 6} y={yOf(score) + 4} text-anchor="end">
              {formatNumber(score)}
            </text>
          </g>
        ))}
        {PACE.ticks.map((ms) => (
          <text key={ms} x={xOf(ms)} y={PLOT.bottom + 16} text-anchor="middle">
            {formatNumber(ms)}
          </text>
        ))}
        <text x={(PLOT.left + PLOT.right) / 2} y={PLOT.height - 6} text-anchor="middle">
          Milliseconds a decision
        </text>
        <line class="expert" x1={xOf(expertMs)} x2={xOf(expertMs)} y1={PLOT.top} y2={PLOT.bottom} />
        <text x={xOf(expertMs)} y={PLOT.top - 6} text-anchor="middle">
          An expert
        </text>
        {people.map(({ paceMs, best }, index) => (
          <circle key={index} class="person" cx={xOf(paceMs)} cy={yOf(best)} r={2} />
        ))}
        {wins.map(({ sessionId, score, paceMs, status }) => (
          <a key={sessionId} href={paths.review(playerId, sessionId)} aria-current={sessionId === shown}>
            <title>{`${formatNumber(score)} at ${formatNumber(paceMs)} ms a decision, ${status}`}</title>
            <circle
              class={status === "accepted" ? "counted" : "withdrawn"}
              cx={xOf(paceMs)}
              cy={yOf(score)}
              r={4.5}
            />
          </a>
        ))}
      </svg>
      <small class="muted">
        Large dots are this player's wins, hollow if held or void.{" "}
        {people.length > 0
          ? "Small ones are trusted players, at their best score and usual pace."
          : "No player has enough wins here yet to compare them with."}
      </small>
      <Grounds {...comparison} />
    </figure>
  );
}

/** What the picture cannot show. */
function Grounds({ evidence, bar, habits, neighbours }: Comparison): JSX.Element {
  return (
    <>
      <p>
        The evidence of {habits.length > 0 ? "their habits" : "their wins"} is {evidence.toFixed(1)} digits.
        Results are held from {bar.toFixed(1)}.{" "}
        <small class="muted">Each digit makes it ten times less likely that a person played.</small>
      </p>
      {habits.length > 0 && (
        <ul class="habits" aria-label="Habits">
          {habits.map(({ description, digits }) => (
            <li key={description}>
              <b class="number">{digits.toFixed(1)}</b> {description}
            </li>
          ))}
        </ul>
      )}
      {neighbours && (
        <p>
          Of {counted(neighbours.accounts, "other new account")} from their address, {neighbours.remarkable}{" "}
          have a hold or an unusually good win. That is too many for chance, so an unusually good win of
          theirs is held on less evidence.
        </p>
      )}
    </>
  );
}
