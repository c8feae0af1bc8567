import { WebSocketServer } from "ws";
import { dealPlainly, drawPlainly } from "./plain-klondike.ts";

new WebSocketServer({ port: Number(process.env["PORT"]) }).on("connection", (socket) => {
  const game = dealPlainly();
  socket.send(JSON.stringify({ tableau: game.tableau.map((column) => column.at(-1)) }));
  socket.on("message", (data: Buffer) => {
    const { seq } = JSON.parse(data.toString()) as { seq: number };
    drawPlainly(game);
    socket.send(JSON.stringify({ seq, top: game.waste.at(-1), stockCount: game.stock.length }));
  });
});
