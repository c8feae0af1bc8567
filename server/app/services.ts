import { createAccounts } from "../accounts/accounts.ts";
import type { Accounts } from "../accounts/accounts.ts";
import type { AllowName } from "../accounts/moderation/name-filter.ts";
import { createBoards } from "../competition/boards/boards.ts";
import type { Boards } from "../competition/boards/boards.ts";
import { boardRoutes } from "../competition/boards/routes.ts";
import { segmentRoutes } from "../competition/boards/segment-routes.ts";
import { createCampaigns } from "../competition/campaigns/campaigns.ts";
import type { Campaigns } from "../competition/campaigns/campaigns.ts";
import { createDailies } from "../competition/dailies/dailies.ts";
import type { Dailies } from "../competition/dailies/dailies.ts";
import { createLeagues } from "../competition/leagues/leagues.ts";
import type { Leagues } from "../competition/leagues/leagues.ts";
import { createMatches } from "../competition/matches/matches.ts";
import type { Matches } from "../competition/matches/matches.ts";
import { createProfiles } from "../competition/profiles/profiles.ts";
import type { Profiles } from "../competition/profiles/profiles.ts";
import { discardCorrectedCounts } from "../competition/profiles/statistics.ts";
import { createRatings } from "../competition/ratings/ratings.ts";
import type { Ratings } from "../competition/ratings/ratings.ts";
import { tournamentRoutes } from "../competition/tournaments/routes.ts";
import { createTournaments } from "../competition/tournaments/tournaments.ts";
import type { Tournaments } from "../competition/tournaments/tournaments.ts";
import { createIntegrity } from "../fair-play/fair-play.ts";
import type { Integrity } from "../fair-play/fair-play.ts";
import { Screen } from "../fair-play/screen.ts";
import { Analytics } from "../operator/analytics/analytics.ts";
import { analyticsRoutes } from "../operator/analytics/routes.ts";
import { endWhatMayBePublic } from "../operator/backup/after-restore.ts";
import { createAdmin } from "../operator/console/admin.ts";
import { createFeed } from "../operator/feed/feed.ts";
import { createOperatorKeys } from "../operator/keys/operator-keys.ts";
import type { OperatorKeys } from "../operator/keys/operator-keys.ts";
import { scheduleExpiry } from "../operator/operations/expiry.ts";
import { healthRoutes } from "../operator/operations/health.ts";
import type { Metrics } from "../operator/operations/metrics.ts";
import { createMetrics } from "../operator/operations/metrics.ts";
import { createWebhooks } from "../operator/webhooks/webhooks.ts";
import type { Feature } from "../platform/core.ts";
import { boosterRoutes } from "../play/boosters/routes.ts";
import { refundAborted } from "../play/boosters/spending.ts";
import type { GameCore } from "../play/core.ts";
import { createDealer } from "../play/dealer/dealer.ts";
import type { Dealer } from "../play/dealer/dealer.ts";
import { Node } from "../play/nodes/node.ts";
import { createProof } from "../play/proof/proof.ts";
import type { Proof } from "../play/proof/proof.ts";
import { createPublishing } from "../play/publishing/publishing.ts";
import { Ledger } from "../play/results/ledger.ts";
import { notifyOfAborts, Settlement } from "../play/results/settlement.ts";
import { sessionRoutes } from "../play/sessions/routes.ts";
import { Sessions } from "../play/sessions/sessions.ts";

export interface Services {
  readonly core: GameCore;
  readonly node: Node;
  readonly ledger: Ledger;
  readonly settlement: Settlement;
  readonly sessions: Sessions;
  readonly accounts: Accounts;
  readonly proof: Proof;
  readonly dealer: Dealer;
  readonly boards: Boards;
  readonly campaigns: Campaigns;
  readonly dailies: Dailies;
  readonly ratings: Ratings;
  readonly matches: Matches;
  readonly tournaments: Tournaments;
  readonly leagues: Leagues;
  readonly profiles: Profiles;
  readonly integrity: Integrity;
  readonly metrics: Metrics;
  readonly operatorKeys: OperatorKeys;
}

/** The composition root. Each feature may use those above it, and is added to `features` as it starts. */
export async function createServices(
  core: GameCore,
  features: Feature[],
  allowName?: AllowName,
): Promise<Services> {
  async function add<Added extends Feature>(feature: Promise<Added>): Promise<Added> {
    features.push(await feature);
    return feature;
  }

  await add(createPublishing(core));
  const accounts = await add(createAccounts(core, allowName));
  const proof = await add(createProof(core));
  const ledger = new Ledger(core);
  const screen = new Screen(core);
  const settlement = new Settlement(core, ledger, {
    holdFor: (ended) => screen.holdFor(ended),
    sign: (db, row) => proof.sign(db, row),
  });
  const node = await Node.join(core);
  const sessions = new Sessions(core, node, settlement);
  features.push({ routes: sessionRoutes(core, sessions) });
  features.push({ routes: boosterRoutes(core) });

  const base = { core, node, ledger, settlement, sessions, accounts, proof };
  const dealer = await add(createDealer(base));
  const boards = createBoards(base);
  const campaigns = await add(createCampaigns({ ...base, dealer, boards }));
  features.push({ routes: boardRoutes(boards, campaigns.readBoard) });
  const dealt = { ...base, dealer, boards, campaigns };
  const ratings = await add(createRatings(dealt));
  const ranking = { ...dealt, ratings };
  const dailies = await add(createDailies(ranking));
  const matches = await add(createMatches(ranking));
  const tournaments = createTournaments(ranking);
  features.push({ routes: tournamentRoutes(tournaments) });
  const leagues = createLeagues(ranking);
  features.push(leagues, { routes: segmentRoutes(core, boards) });

  const contests = { ...ranking, dailies, matches, tournaments, leagues };
  const play = { ...contests, profiles: await add(createProfiles(contests)) };
  const integrity = await add(createIntegrity({ ...play, screen }));
  features.push({ routes: analyticsRoutes(core, new Analytics(core)) });
  scheduleExpiry(core);
  const metrics = createMetrics(play);
  features.push({ routes: healthRoutes(play) }, metrics);
  await add(createFeed(play));
  features.push(createWebhooks(core));
  const watched = { ...play, integrity, metrics };
  features.push(createAdmin(watched));
  const services = { ...watched, operatorKeys: await add(createOperatorKeys(core)) };
  orderEffects(services);
  // Last, so that every feature hears of the results that it voids.
  await endWhatMayBePublic(services);
  return services;
}

/**
 * The story of a result. A game ends; `Settlement` scores it, screens it and signs it; and then all of
 * this happens, in this order, in the transaction that stores it. If any step throws, none has happened.
 */
function orderEffects(services: Services): void {
  const { ledger, settlement, boards, ratings, dailies, matches, tournaments, integrity } = services;
  // A competitive result is entered in the ledger, and again whenever it is held later, released or voided.
  ledger.effects.push(
    boards.rankScores,
    services.campaigns.recordLevels,
    ratings.rateDuels,
    dailies.rankAttempts,
    matches.recordFinishes,
    tournaments.sumRounds,
    services.leagues.awardPoints,
    discardCorrectedCounts,
    integrity.closeDecided,
  );
  // Then, in every mode, and only when the game has just ended:
  settlement.effects.push(
    notifyOfAborts,
    refundAborted,
    services.campaigns.recordPracticeLevels,
    services.dealer.forgetHints,
    integrity.queueHeld,
    integrity.countWalkouts,
    services.metrics.countResults,
  );
}
