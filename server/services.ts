import { createAccounts } from "./accounts/accounts.ts";
import type { Accounts } from "./accounts/accounts.ts";
import { createAdmin } from "./admin/admin.ts";
import type { Admin } from "./admin/admin.ts";
import { createBoards } from "./boards/boards.ts";
import type { Boards } from "./boards/boards.ts";
import type { Core, Feature } from "./core.ts";
import { createDailies } from "./dailies/dailies.ts";
import type { Dailies } from "./dailies/dailies.ts";
import { createDealer } from "./dealer/dealer.ts";
import type { Dealer } from "./dealer/dealer.ts";
import { createFeed } from "./feed/feed.ts";
import { createIntegrity } from "./integrity/integrity.ts";
import type { Integrity } from "./integrity/integrity.ts";
import { mustHold } from "./integrity/screen.ts";
import { createMatches } from "./matches/matches.ts";
import type { Matches } from "./matches/matches.ts";
import { endWhatMayBePublic } from "./operations/after-restore.ts";
import { createOperations } from "./operations/operations.ts";
import { createProfiles } from "./profiles/profiles.ts";
import type { Profiles } from "./profiles/profiles.ts";
import { createProof } from "./proof/proof.ts";
import type { Proof } from "./proof/proof.ts";
import { createRatings } from "./ratings/ratings.ts";
import type { Ratings } from "./ratings/ratings.ts";
import { Ledger } from "./results/ledger.ts";
import { Settlement } from "./results/settlement.ts";
import { Node } from "./sessions/node.ts";
import { sessionRoutes } from "./sessions/routes.ts";
import { Sessions } from "./sessions/sessions.ts";
import { createTournaments } from "./tournaments/tournaments.ts";
import type { Tournaments } from "./tournaments/tournaments.ts";

export interface Services {
  readonly core: Core;
  readonly node: Node;
  readonly ledger: Ledger;
  readonly settlement: Settlement;
  readonly sessions: Sessions;
  readonly accounts: Accounts;
  readonly proof: Proof;
  readonly dealer: Dealer;
  readonly boards: Boards;
  readonly dailies: Dailies;
  readonly ratings: Ratings;
  readonly matches: Matches;
  readonly tournaments: Tournaments;
  readonly profiles: Profiles;
  readonly integrity: Integrity;
  readonly admin: Admin;
}

/** The composition root. Each feature may use those above it, and is added to `features` as it starts. */
export async function createServices(core: Core, features: Feature[]): Promise<Services> {
  async function add<Added extends Feature>(feature: Promise<Added>): Promise<Added> {
    features.push(await feature);
    return feature;
  }

  const accounts = await add(createAccounts(core));
  const proof = await add(createProof(core));
  const ledger = new Ledger(core);
  const settlement = new Settlement(core, ledger, { mustHold, sign: (db, row) => proof.sign(db, row) });
  const node = await Node.join(core);
  const sessions = new Sessions(core, node, settlement);
  features.push({ routes: sessionRoutes(core, sessions) });

  const spine = { core, node, ledger, settlement, sessions, accounts, proof };
  const dealer = await add(createDealer(spine));
  const boards = await add(createBoards(spine));
  const dealt = { ...spine, dealer, boards };
  const ratings = await add(createRatings(dealt));
  const ranking = { ...dealt, ratings };
  const dailies = await add(createDailies(ranking));
  const matches = await add(createMatches(ranking));
  const tournaments = await add(createTournaments(ranking));

  const contests = { ...ranking, dailies, matches, tournaments };
  const play = { ...contests, profiles: await add(createProfiles(contests)) };
  const integrity = await add(createIntegrity(play));
  await add(createOperations(play));
  await add(createFeed(play));
  const watched = { ...play, integrity };
  const services = { ...watched, admin: await add(createAdmin(watched)) };
  // Last, so that every feature hears of the results that it voids.
  await endWhatMayBePublic(services);
  return services;
}
