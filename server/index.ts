export type { AllowName, NameRequest } from "./accounts/moderation/name-filter.ts";
export { createServer } from "./app/create-server.ts";
export type { FairdealServer, ServerOptions } from "./app/create-server.ts";
export type { GameModule } from "./play/catalogue/catalogue.ts";
