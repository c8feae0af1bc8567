import { viewOf } from "../../shared/contract/rules.ts";
import type { SessionAction, SessionState } from "../../shared/session/session.ts";
import type { Play } from "../server/contender.ts";
import { dealPlainly, drawPlainly } from "../server/plain-klondike.ts";
import { dealVaried, judge, rulesOf } from "../server/varied-play.ts";

type Table = ReturnType<typeof dealPlainly>;

const klondike = {
  name: "draws",
  disableUndo: true,
  setup: dealPlainly,
  moves: { act: { move: ({ G }: { G: Table }): void => drawPlainly(G), client: false } },
  playerView: ({ G }: { G: Table }): object => ({
    tableau: G.tableau.map((column) => column.map((card) => (card === column.at(-1) ? card : null))),
    waste: G.waste,
    stockCount: G.stock.length,
  }),
};

/** Immer leaves an instance of a class alone, which spares boardgame.io its proxies and its freezing. */
class Opaque {
  readonly session: SessionState;

  constructor(session: SessionState) {
    this.session = session;
  }
}

export function boardgameOf(play: Play): object {
  if (play === "draws") return klondike;
  const game = rulesOf(play);
  type Held = { G: { table: Opaque } };
  const move = ({ G }: Held, action: SessionAction): void => {
    G.table = new Opaque(judge(game, G.table.session, action));
  };
  return {
    name: play,
    disableUndo: true,
    setup: () => ({ table: new Opaque(dealVaried(play)) }),
    moves: { act: { move, client: false } },
    playerView: ({ G }: Held): object => (G.table ? viewOf(game, G.table.session.position) : G),
  };
}
