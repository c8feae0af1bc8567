export { createServer } from "./create-server.ts";
export type { FairdealServer, ServerOptions } from "./create-server.ts";
export type { GameModule } from "./games.ts";
