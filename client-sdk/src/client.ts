import { Account } from "./account.ts";
import { Boosters } from "./boosters.ts";
import { Campaigns } from "./campaigns.ts";
import { Catalogue } from "./catalogue.ts";
import { Dailies } from "./dailies.ts";
import { BUILT_IN_RULES } from "./games.ts";
import { Matches } from "./matches.ts";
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
  readonly matches: Matches = this.use(Matches);
  readonly ratings: Ratings = this.use(Ratings);
  readonly reports: Reports = this.use(Reports);
  readonly tournaments: Tournaments = this.use(Tournaments);
  readonly practice: Practice = this.use(Practice);
  readonly proof: Proof = this.use(Proof);
}

export async function connect(url: string, given: ConnectOptions = {}): Promise<Client> {
  const { games = [], sockets = colyseusSockets() } = given;
  const options = { ...given, games: [...BUILT_IN_RULES, ...games], sockets };
  return new Client(...(await signIn(url, options)), options);
}
