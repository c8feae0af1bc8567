import { Deployment } from "./features/deployment.ts";
import { SOLVERS } from "./real-play/players.ts";
import { fillPools, playRound, STAGES } from "./real-play/round.ts";
import type { Crowd, Round, Stage } from "./real-play/round.ts";
import { figure, markdownTable, mean } from "./report.ts";

/** Gets the code compiled. */
const WARM_UP: Crowd = { players: 900, mostActions: 12 };
const FULL: Crowd = { players: 1500, mostActions: Infinity };
const QUICK: Crowd = { players: 300, mostActions: 20 };

function describePlay({ games }: Round, { mostActions }: Crowd): string {
  const kinds = SOLVERS.map(({ game }) => {
    const own = games.filter((each) => each.game === game.name);
    const won = mean(own.map(({ result }) => Number(result.outcome === "won")));
    return `${game.title} ${mean(own.map(({ actions }) => actions)).toFixed(0)} actions and ${Math.round(won * 100)}% won`;
  });
  const cut =
    mostActions < Infinity
      ? ` In this quick form, they resign after ${mostActions} actions and the server is not warmed up, so the shares are only a sketch.`
      : "";
  return `${games.length.toLocaleString("en")} simulated players each played one ranked game. On average: ${kinds.join(", ")}.${cut}`;
}

/** The CPU of whole ranked games against a server with default settings, by stage. */
export async function benchRealPlay({ quick }: { quick: boolean }): Promise<string> {
  const crowd = quick ? QUICK : FULL;
  const round = await Deployment.with("", async (deployment) => {
    await deployment.start();
    await fillPools(deployment);
    if (!quick) await playRound(deployment, WARM_UP);
    return playRound(deployment, crowd);
  });
  const total = Object.values(round.cpu).reduce((sum, micros) => sum + micros);
  const cells = (micros: number): string[] => [
    figure(micros / 1000 / crowd.players),
    `${Math.round((micros / total) * 100)}%`,
  ];
  const stages = (Object.keys(STAGES) as Stage[]).map((stage) => [STAGES[stage], ...cells(round.cpu[stage])]);
  return [
    markdownTable(
      ["Stage", "ms CPU per game", "Share"],
      [...stages, ["**A finished game**", ...cells(total)]],
    ),
    describePlay(round, crowd),
  ].join("\n\n");
}
