import { WebSocketServer } from "ws";
import type { WebSocket } from "ws";
import type { SessionAction } from "../../shared/session/session.ts";
import type { Play } from "./contender.ts";
import { dealPlainly, drawPlainly } from "./plain-klondike.ts";
import { changedParts, dealVaried, judge, rulesOf } from "./varied-play.ts";
import type { VariedGame } from "./varied-play.ts";

function serveDraws(socket: WebSocket): void {
  const game = dealPlainly();
  socket.send(JSON.stringify({ tableau: game.tableau.map((column) => column.at(-1)) }));
  socket.on("message", (data: Buffer) => {
    const { seq } = JSON.parse(data.toString()) as { seq: number };
    drawPlainly(game);
    socket.send(JSON.stringify({ seq, top: game.waste.at(-1), stockCount: game.stock.length }));
  });
}

function serveVaried(socket: WebSocket, name: VariedGame): void {
  const game = rulesOf(name);
  let session = dealVaried(name);
  socket.send(JSON.stringify({ parts: changedParts(game, session) }));
  socket.on("message", (data: Buffer) => {
    const { seq, action } = JSON.parse(data.toString()) as { seq: number; action: SessionAction };
    const before = session;
    session = judge(game, before, action);
    socket.send(JSON.stringify({ seq, parts: changedParts(game, session, before) }));
  });
}

new WebSocketServer({ port: Number(process.env["PORT"]) }).on("connection", (socket, { url }) => {
  const play = url!.slice(1) as Play;
  if (play === "draws") serveDraws(socket);
  else serveVaried(socket, play);
});
