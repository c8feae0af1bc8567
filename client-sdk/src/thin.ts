// The entry `fairdeal-client/thin`: no game's rules, no Colyseus client, and only the features that are imported.
export type * from "./index.ts";
export { connect } from "./thin-client.ts";
export type { ThinClient as Client } from "./thin-client.ts";
export { FairdealError } from "./error.ts";
export { Canceller } from "./signal.ts";
export { MODES } from "../../shared/protocol/modes.ts";
export { runLength } from "../../shared/cards/piles.ts";

// For `client.use`.
export { Account } from "./account.ts";
export { Boosters } from "./boosters.ts";
export { Campaigns } from "./campaigns.ts";
export { Catalogue } from "./catalogue.ts";
export { Dailies } from "./dailies.ts";
export { Friends } from "./friends.ts";
export { Leagues } from "./leagues.ts";
export { Matches } from "./matches.ts";
export { connectOffline, Offline } from "./offline.ts";
export { Ratings } from "./ratings.ts";
export { Reports } from "./reports.ts";
export { Tournaments } from "./tournaments.ts";
export { Practice } from "./practice.ts";
export { Proof } from "./proof.ts";
