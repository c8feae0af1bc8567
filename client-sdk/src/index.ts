export type { CallOptions, OnceOptions } from "./api.ts";
export { connect, connectOffline } from "./client.ts";
export type { Client } from "./client.ts";
export type { ConnectOptions, PlayOptions } from "./thin-client.ts";
export { Canceller } from "./signal.ts";
export type { Signal } from "./signal.ts";
export { webTransport } from "./transport.ts";
export type { HttpReply, HttpRequest, Transport } from "./transport.ts";
export type { ActionStorage } from "./kept-actions.ts";
export { FairdealError } from "./error.ts";
export type { FairdealErrorCode } from "./error.ts";
export type { GameName, Games } from "./games.ts";
export type { ConnectionStatus } from "./link.ts";
export type { Reply } from "./outbox.ts";
export type { ClockReading, Match, Session, SessionEvents, View } from "./session.ts";
export type { Account, HistoryOptions, NoticeListOptions } from "./account.ts";
export type { SignInOptions } from "./identity.ts";
export type { Notice, NoticeKind, NoticePage } from "../../shared/protocol/notices.ts";
export type {
  AccountStatus,
  Ban,
  Credentials,
  PasswordChange,
  Player,
  Profile,
  Recovery,
  Secured,
  SignedIn,
} from "../../shared/protocol/accounts.ts";
export type { DataExport, History, PresetStatistics, Tally } from "../../shared/protocol/profiles.ts";
export { MODES } from "../../shared/protocol/modes.ts";
export type { Mode, ModeProperties } from "../../shared/protocol/modes.ts";
export type { Result, SessionInfo, Status } from "../../shared/protocol/sessions.ts";
export type { GameTypes, Rules } from "../../shared/contract/rules.ts";
export type { SessionAction, SessionEvent } from "../../shared/session/session.ts";
export type { Difficulty } from "../../shared/contract/solver.ts";
export type { Boosters } from "./boosters.ts";
export type { Aids } from "../../shared/protocol/aids.ts";
export type { BoosterEntry, BoosterHistory } from "../../shared/protocol/boosters.ts";
export type { BoosterAction, BoosterCounts } from "../../shared/session/boosters.ts";
export type { Offline, OfflineEvents, UploadReport } from "./offline.ts";
export type { Practice } from "./practice.ts";
export type { Proof } from "./proof.ts";
export type { Campaigns } from "./campaigns.ts";
export type {
  LevelHistory,
  LevelProgress,
  PackBoard,
  PackProgress,
  PackTotals,
} from "../../shared/protocol/campaigns.ts";
export type { Catalogue } from "./catalogue.ts";
export type {
  LevelInfo,
  PackInfo,
  PackSummary,
  PresetInfo,
  StarThresholds,
} from "../../shared/protocol/catalogue.ts";
export type { GameInfo, GameList, Hint, LadderProgress } from "../../shared/protocol/dealer.ts";
export type { KeySet, ReplayPlayer } from "../../shared/protocol/proof.ts";
export type { Replay } from "../../shared/replay/format.ts";
export type {
  LeaderboardOptions,
  PackBoardOptions,
  PackRankOptions,
  PageOptions,
  RankOptions,
} from "./boards.ts";
export type { Dailies, DayOptions } from "./dailies.ts";
export type { TournamentListOptions, Tournaments } from "./tournaments.ts";
export type { BoardEntry, BoardPage, Leaderboard, PeriodKind } from "../../shared/protocol/boards.ts";
export type {
  Daily,
  DailyAttempt,
  DailyBoard,
  DailyDay,
  DailyDays,
  Streak,
} from "../../shared/protocol/dailies.ts";
export type {
  Round,
  Standings,
  Tournament,
  TournamentDetail,
  TournamentList,
  TournamentStatus,
} from "../../shared/protocol/tournaments.ts";
export type { LeagueOptions, Leagues } from "./leagues.ts";
export type {
  Cohort,
  CohortEntry,
  CountedResult,
  League,
  LeagueFinish,
  LeagueStanding,
  Movement,
  Tier,
} from "../../shared/protocol/leagues.ts";
export type { Friends } from "./friends.ts";
export type { FriendsBoard } from "../../shared/protocol/friends.ts";
export type { PlayerSegment } from "../../shared/protocol/segments.ts";
export type { MatchEvents, Standing } from "./match.ts";
export type { CreateMatchOptions, Matches, MatchListOptions } from "./matches.ts";
export type { QueueStatus } from "./queue.ts";
export type { RatingBoardOptions, RatingHistoryOptions, Ratings } from "./ratings.ts";
export type { MatchInfo, MatchList, MatchPlayer } from "../../shared/protocol/matches.ts";
export type { Rating, RatingBoard, RatingChange, RatingHistory } from "../../shared/protocol/ratings.ts";
export type { ReportOptions, Reports } from "./reports.ts";
export type { ReportCause } from "../../shared/protocol/integrity.ts";
export { runLength } from "../../shared/cards/piles.ts";
