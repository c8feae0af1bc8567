import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { dealPlainly } from "../server/plain-klondike.ts";

const Card = schema({ code: t.string(), faceUp: t.boolean() }, "Card");
const Column = schema({ cards: t.array(Card) }, "Column");
const Table = schema(
  { tableau: t.array(Column), stock: t.array(Card), waste: t.array(Card), seq: t.number() },
  "Table",
);

/** Colyseus as its guide has it: a Schema object per card, patched by the default tick. */
class KlondikeRoom extends Room {
  override maxClients = 1;
  override state = new Table({ seq: 0 });

  override onCreate(): void {
    const { tableau, stock } = dealPlainly();
    const { state } = this;
    for (const codes of tableau) {
      const column = new Column();
      column.cards.push(...codes.map((code) => new Card({ code, faceUp: code === codes.at(-1) })));
      state.tableau.push(column);
    }
    state.stock.push(...stock.map((code) => new Card({ code, faceUp: false })));
    const turn = (from: typeof state.stock, to: typeof state.stock): void => {
      const card = from.pop()!;
      card.faceUp = to === state.waste;
      to.push(card);
    };
    this.onMessage("draw", () => {
      if (state.stock.length > 0) turn(state.stock, state.waste);
      else while (state.waste.length > 0) turn(state.waste, state.stock);
      state.seq += 1;
    });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("klondike", KlondikeRoom);
await server.listen(Number(process.env["PORT"]));
