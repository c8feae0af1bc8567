import { Account } from "./account.ts";
import { Boosters } from "./boosters.ts";
import { Campaigns } from "./campaigns.ts";
import { Catalogue } from "./catalogue.ts";
import { Dailies } from "./dailies.ts";
import { Friends } from "./friends.ts";
import { BUILT_IN_RULES } from "./games.ts";
import { Leagues } from "./leagues.ts";
import { Matches } from "./matches.ts";
import { Offline, signInOffline } from "./offline.ts";
import { Practice } from "./practice.ts";
import { Proof } from "./proof.ts";
import { Ratings } from "./ratings.ts";
import { Reports } from "./reports.ts";
import { colyseusSockets } from "./sockets.ts";
import { signIn, ThinClient } from "./thin-client.ts";
import type { ConnectOptions } from "./thin-client.ts";
import { Tournaments } from "./tournaments.ts";

/** A thin client with every feature. */
export class Client extends ThinClient {
  readonly account: Account = this.use(Account);
  readonly boosters: Boosters = this.use(Boosters);
  readonly campaigns: Campaigns = this.use(Campaigns);
  readonly catalogue: Catalogue = this.use(Catalogue);
  readonly dailies: Dailies = this.use(Dailies);
  readonly friends: Friends = this.use(Friends);
  readonly leagues: Leagues = this.use(Leagues);
  readonly matches: Matches = this.use(Matches);
  readonly offline: Offline = this.use(Offline);
  readonly ratings: Ratings = this.use(Ratings);
  readonly reports: Reports = this.use(Reports);
  readonly tournaments: Tournaments = this.use(Tournaments);
  readonly practice: Practice = this.use(Practice);
  readonly proof: Proof = this.use(Proof);
}

function withDefaults(given: ConnectOptions): ConnectOptions {
  const { games = [], sockets = colyseusSockets() } = given;
  return { ...given, games: [...BUILT_IN_RULES, ...games], sockets };
}

export async function connect(url: string, given: ConnectOptions = {}): Promise<Client> {
  const options = withDefaults(given);
  return new Client(...(await signIn(url, options)), options);
}

/** As `connect`, for a start with no network. It is the player who last connected with this `storage`. */
export function connectOffline(url: string, given: ConnectOptions): Client {
  const options = withDefaults(given);
  return new Client(...signInOffline(url, options), options);
}
