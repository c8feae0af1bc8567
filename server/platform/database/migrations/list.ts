import type { Migration } from "../migration.ts";
import { core } from "./001-core.ts";
import { accounts } from "./002-accounts.ts";
import { sessions } from "./003-sessions.ts";
import { dealer } from "./004-dealer.ts";
import { proof } from "./005-proof.ts";
import { boards } from "./006-boards.ts";
import { dailies } from "./007-dailies.ts";
import { ratings } from "./008-ratings.ts";
import { matches } from "./009-matches.ts";
import { tournaments } from "./010-tournaments.ts";
import { integrity } from "./011-integrity.ts";
import { admin } from "./012-admin.ts";
import { longHistories } from "./013-long-histories.ts";
import { keptReplies } from "./014-kept-replies.ts";
import { studioNames } from "./015-studio-names.ts";
import { notices } from "./016-notices.ts";
import { corrections } from "./017-corrections.ts";
import { terms } from "./018-terms.ts";
import { boosters } from "./019-boosters.ts";
import { catalogue } from "./020-catalogue.ts";
import { evidence } from "./021-evidence.ts";
import { rewards } from "./022-rewards.ts";
import { pendingEntries } from "./023-pending-entries.ts";
import { campaigns } from "./024-campaigns.ts";
import { names } from "./025-names.ts";
import { analytics } from "./026-analytics.ts";
import { leagues } from "./027-leagues.ts";
import { revocations } from "./028-revocations.ts";
import { boardPages } from "./029-board-pages.ts";
import { habits } from "./030-habits.ts";

/** In order. A database's version is how many of them it has had, so new ones go at the end. */
export const MIGRATIONS: readonly Migration[] = [
  core,
  accounts,
  sessions,
  dealer,
  proof,
  boards,
  dailies,
  ratings,
  matches,
  tournaments,
  integrity,
  admin,
  longHistories,
  keptReplies,
  studioNames,
  notices,
  corrections,
  terms,
  boosters,
  catalogue,
  evidence,
  rewards,
  pendingEntries,
  campaigns,
  names,
  analytics,
  leagues,
  revocations,
  boardPages,
  habits,
];
