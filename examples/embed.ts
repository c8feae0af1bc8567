// Fairdeal under /games, inside an Express app of your own.
import express from "express";
import { createServer } from "fairdeal";

const fairdeal = await createServer({ data: process.env["DATA"] ?? "data" });

const app = express();
app.get("/", (_request, response) => response.send("The studio's own page"));
app.use("/games", fairdeal.app);

const http = app.listen(Number(process.env["PORT"] ?? 3000));
fairdeal.attach(http);

process.on("SIGTERM", () => void fairdeal.close().then(() => process.exit()));
