import type { Bearer } from "../../rooms/ports.ts";
import type { Player, Profile } from "../../shared/protocol/accounts.ts";
import type { Core, Feature } from "../platform/core.ts";
import type { Tx } from "../platform/database/store.ts";
import type { PassHolder } from "../platform/http/pass.ts";
import { DAY_MS } from "../platform/time/durations.ts";
import { Departures } from "./departures.ts";
import { Gate } from "./gate.ts";
import { Keys } from "./keys.ts";
import { blockedWordRoutes } from "./moderation/blocked-words.ts";
import { NameFilter } from "./moderation/name-filter.ts";
import type { AllowName } from "./moderation/name-filter.ts";
import { DELETED_NAME } from "./names.ts";
import { forgetNotices, noticeRoutes } from "./notices.ts";
import { Players } from "./players.ts";
import type { EnrolmentListener } from "./players.ts";
import { announceRevocation, checkForRevocations } from "./revoking.ts";
import { accountRoutes } from "./routes.ts";
import { assertNotBanned, profileOf, revocation } from "./row.ts";
import { searchPlayers } from "./search.ts";
import { SignIns } from "./sign-ins.ts";
import { StudioTokens } from "./studio-tokens.ts";
import { StudioUsers } from "./studio-users.ts";
import type { SegmentListener } from "./studio-users.ts";
import type { PlayerRow } from "./tables.ts";
import type { EntryRequirements } from "./trust.ts";

/** An account as an operator may see it. */
export interface AccountRecord extends Profile {
  readonly externalId: string | null;
  /** A date in UTC, such as 2027-01-31. */
  readonly lastSeenOn: string;
  readonly nameLocked: boolean;
  readonly bannedAt: number | null;
  readonly banReason: string | null;
  readonly deletedAt: number | null;
}

/** What became of an account after a backup was made. */
export interface CarriedAccount {
  readonly id: string;
  readonly deleted: boolean;
  readonly changes: Pick<PlayerRow, "revoked_at"> &
    Partial<Pick<PlayerRow, "password_hash" | "recovery_hash" | "banned_at" | "ban_reason">>;
}

/** The methods that take a `Tx` throw `account.not_found` for an unknown or deleted player. */
export interface Accounts extends Feature {
  /** The address becomes the `source` of a studio's user who is seen for the first time. */
  authenticate(token: string, address?: string, evenIfBanned?: boolean): Promise<Player>;
  /** As `authenticate`, for a request that carries on what the holder has under way. */
  recognise(token: string, address: string, holder: PassHolder): Promise<Player>;
  /** Throws unless a player that `authenticate` gave may enter a contest with these requirements. */
  assertEligible(player: Player, requirements: EntryRequirements): Promise<void>;
  /** The listener hears of the segment that a studio's JWT names, before that token's first request is served. */
  onSegmentClaim(listener: SegmentListener): void;
  onEnrolment(listener: EnrolmentListener): void;
  /** Throws unless the account has no password or this is it. */
  confirm(id: string, password: string | undefined, address: string): Promise<void>;
  find(id: string): Promise<AccountRecord | undefined>;
  /** By a player's id, a studio's id, or any part of a display name or a sign-in name. */
  search(text: string, limit: number): Promise<AccountRecord[]>;
  /** Null gives a generated name. No filter applies, and no lock. */
  rename(tx: Tx, id: string, name: string | null): Promise<AccountRecord>;
  /** While it is locked, neither the player nor their JWTs can change it. */
  lockName(tx: Tx, id: string, locked: boolean): Promise<AccountRecord>;
  /** Refuses the player's requests. Ending their open sessions is up to the caller. They are shown the reason. */
  ban(tx: Tx, id: string, reason?: string): Promise<AccountRecord>;
  isBanned(tx: Tx, id: string): Promise<boolean>;
  unban(tx: Tx, id: string): Promise<AccountRecord>;
  /**
   * Revokes the tokens of a player, and clears all that tells who they were.
   * A studio's user is then kept out, and this gives the hash by which to `readmit` them.
   */
  anonymise(tx: Tx, bearer: Bearer): Promise<string | null>;
  readmit(tx: Tx, subjectHash: string, at: number): Promise<void>;
  /**
   * For a restored database, before this release serves it. The first release may have done so meanwhile, so
   * a later revocation stands, and an account that is gone gives null.
   */
  carryOver(tx: Tx, id: string, changes: CarriedAccount["changes"]): Promise<Bearer | null>;
}

const ANONYMOUS = {
  name: DELETED_NAME,
  name_key: null,
  claimed_name: null,
  claimed_key: null,
  password_hash: null,
  recovery_hash: null,
  external_id: null,
  source: null,
  latest_source: null,
} as const;

export async function createAccounts(core: Core, allowName?: AllowName): Promise<Accounts> {
  const { store, clock } = core;
  const keys = await Keys.load(store.db);
  const players = new Players(core);
  const departures = new Departures(core, keys);
  const filter = new NameFilter(core, allowName);
  const tokens = await StudioTokens.open(core);
  const studio = tokens && new StudioUsers(core, tokens, keys, players, departures, filter);
  const gate = new Gate(core, keys, studio);
  const signIns = new SignIns(core, keys, players);
  checkForRevocations(core);

  return {
    routes: [
      ...accountRoutes(core, gate, players, signIns, filter),
      ...blockedWordRoutes(core),
      ...noticeRoutes(core),
    ],
    authenticate: (token, address, evenIfBanned) => gate.authenticate(token, address, evenIfBanned),
    recognise: (token, address, holder) => gate.recognise(token, address, holder),
    assertEligible: (player, requirements) => gate.assertEligible(player, requirements),
    onSegmentClaim: (listener) => void studio?.segmentListeners.push(listener),
    onEnrolment: (listener) => void players.enrolmentListeners.push(listener),
    confirm: (id, password, address) => signIns.confirm(id, password, address),
    find: (id) => players.find("id", id).then((row) => row && recordOf(row)),
    search: async (text, limit) => (await searchPlayers(store, text, limit)).map(recordOf),
    rename: (tx, id, name) => players.rename(tx, id, name).then(recordOf),
    lockName: (tx, id, locked) => players.update(tx.db, id, { name_locked: Number(locked) }).then(recordOf),
    ban: (tx, id, reason) =>
      players.update(tx.db, id, { banned_at: clock.now(), ban_reason: reason || null }).then(recordOf),
    isBanned: async (tx, id) => Boolean((await players.find("id", id, tx.db))?.banned_at),
    unban: (tx, id) => players.update(tx.db, id, { banned_at: null, ban_reason: null }).then(recordOf),
    async anonymise(tx, bearer) {
      const now = clock.now();
      const row = await players.updateAs(tx.db, bearer, { revoked_at: revocation(now) });
      announceRevocation(core, tx, row);
      // The ban would go with the account, and leave nobody to lift it from.
      assertNotBanned(row);
      await players.update(tx.db, row.id, { ...ANONYMOUS, deleted_at: now });
      await forgetNotices(tx, row.id);
      return row.external_id === null ? null : departures.record(tx, row.external_id, row.revoked_at);
    },
    readmit: (tx, subjectHash, at) => departures.readmit(tx, subjectHash, at),
    async carryOver({ db }, id, changes) {
      const row = await players.find("id", id, db);
      if (row === undefined || row.deleted_at !== null) return null;
      const { revoked_at, banned_at = row.banned_at, ban_reason = row.ban_reason } = changes;
      return players.update(db, id, revoked_at < row.revoked_at ? { banned_at, ban_reason } : changes);
    },
  };
}

function recordOf(row: PlayerRow): AccountRecord {
  return {
    ...profileOf(row),
    externalId: row.external_id,
    lastSeenOn: new Date(row.seen_day * DAY_MS).toISOString().split("T")[0]!,
    nameLocked: row.name_locked === 1,
    bannedAt: row.banned_at,
    banReason: row.ban_reason,
    deletedAt: row.deleted_at,
  };
}
