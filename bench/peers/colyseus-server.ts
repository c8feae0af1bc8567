import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import type { SessionAction } from "../../shared/session/session.ts";
import { dealPlainly } from "../server/plain-klondike.ts";
import { changedParts, dealVaried, judge, rulesOf } from "../server/varied-play.ts";
import type { Parts, VariedGame } from "../server/varied-play.ts";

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

const Parted = schema({ parts: t.map("string"), seq: t.number() }, "Parted");

/** Any game, with its view as JSON in small parts. That costs Colyseus less than a Schema object per piece. */
class VariedRoom extends Room {
  override maxClients = 1;
  override state = new Parted({ seq: 0 });

  override onCreate({ play }: { play: VariedGame }): void {
    const game = rulesOf(play);
    let session = dealVaried(play);
    this.#show(changedParts(game, session));
    this.onMessage("act", (_client, action: SessionAction) => {
      const before = session;
      session = judge(game, before, action);
      this.#show(changedParts(game, session, before));
      this.state.seq = session.seq;
    });
  }

  #show(parts: Parts): void {
    for (const key in parts) this.state.parts.set(key, JSON.stringify(parts[key]));
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("klondike", KlondikeRoom);
server.define("varied", VariedRoom);
await server.listen(Number(process.env["PORT"]));
