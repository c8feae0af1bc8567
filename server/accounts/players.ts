import type { ExpressionOrFactory, Insertable, SqlBool, UpdateObject } from "kysely";
import type { Bearer } from "../../rooms/ports.ts";
import type { Core } from "../platform/core.ts";
import { lock } from "../platform/database/dialect.ts";
import type { HotQuery } from "../platform/database/hot-query.ts";
import type { Db, Tx } from "../platform/database/store.ts";
import type { Tables } from "../platform/database/tables.ts";
import { ApiError } from "../platform/http/api-error.ts";
import { randomId } from "../platform/ids.ts";
import { generatedName, nameKey, parseName } from "./names.ts";
import { notify } from "./notices.ts";
import { dayOf } from "./row.ts";
import type { PlayerRow } from "./tables.ts";

type Named = { name: string; name_key: string };
type Origin = Partial<Pick<PlayerRow, "source" | "external_id" | "revoked_at">>;

/** Runs in the transaction that makes the account of a studio's user. */
export type EnrolmentListener = (tx: Tx, playerId: string, userId: string) => Promise<void>;

/** Takes a few milliseconds. */
const DISPLACED_AT_ONCE = 50;

const NO_ORIGIN: Origin = { source: null, external_id: null, revoked_at: 0 };

function playerBy(column: keyof PlayerRow): HotQuery<{ value: string }, PlayerRow> {
  return (db, { value }) => db.selectFrom("players").selectAll().where(column, "=", value);
}

const PLAYER_BY = {
  id: playerBy("id"),
  claimed_key: playerBy("claimed_key"),
  external_id: playerBy("external_id"),
};

const insertPlayer: HotQuery<Insertable<Tables["players"]>, PlayerRow> = (db, row) =>
  db
    .insertInto("players")
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .returningAll();

/** The table of players, and its one rule: nobody shows a name that another has claimed. */
export class Players {
  readonly enrolmentListeners: EnrolmentListener[] = [];
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  find(column: keyof typeof PLAYER_BY, value: string, db?: Db): Promise<PlayerRow | undefined> {
    return this.#core.store.first(PLAYER_BY[column], { value }, db);
  }

  async get(id: string): Promise<PlayerRow> {
    const row = await this.find("id", id);
    if (row === undefined) throw new ApiError("account.not_found");
    return row;
  }

  /** A null name is generated. Gives nothing if that studio's user has an account already. */
  async create(tx: Tx, name: string | null, origin: Origin): Promise<PlayerRow | undefined> {
    const id = randomId();
    const now = this.#core.clock.now();
    const named = await this.#allowed(tx, id, name);
    const row = { id, ...named, ...NO_ORIGIN, ...origin, created_at: now, seen_day: dayOf(now) };
    const made = await this.#core.store.first(insertPlayer, row, tx.db);
    if (made?.external_id) for (const hear of this.enrolmentListeners) await hear(tx, id, made.external_id);
    return made;
  }

  async rename(tx: Tx, id: string, name: string | null): Promise<PlayerRow> {
    return this.update(tx.db, id, await this.#allowed(tx, id, name));
  }

  async renameAs(tx: Tx, bearer: Bearer, name: string): Promise<PlayerRow> {
    const row = await this.updateAs(tx.db, bearer, await this.#allowed(tx, bearer.id, name));
    // Checked on the row that was written, so that no rename slips past a lock. Throwing undoes it.
    if (row.name_locked) throw new ApiError("account.name_locked");
    return row;
  }

  /** A change that a player asks for. It fails if their token has been revoked since the gate let them in. */
  updateAs(db: Db, { id, revoked_at }: Bearer, changes: UpdateObject<Tables, "players">): Promise<PlayerRow> {
    return db
      .updateTable("players")
      .set(changes)
      .where("id", "=", id)
      .where("revoked_at", "=", revoked_at)
      .returningAll()
      .executeTakeFirstOrThrow(() => new ApiError("auth.revoked"));
  }

  /** A deleted account is never written to again. */
  update(db: Db, id: string, changes: UpdateObject<Tables, "players">): Promise<PlayerRow> {
    return db
      .updateTable("players")
      .set(changes)
      .where("id", "=", id)
      .where("deleted_at", "is", null)
      .returningAll()
      .executeTakeFirstOrThrow(() => new ApiError("account.not_found"));
  }

  /**
   * Gives a guest a name of their own, and generated names to any others who show it.
   * Null means that there are more of those: call it again.
   */
  async claim(
    tx: Tx,
    bearer: Bearer,
    name: string,
    secrets: Pick<PlayerRow, "password_hash" | "recovery_hash" | "latest_source">,
  ): Promise<PlayerRow | null> {
    const { id } = bearer;
    const named = await this.#allowed(tx, id, name);
    const players = tx.db.selectFrom("players").select(["id", "claimed_key", "name_locked"]).forUpdate();
    const claimant = await players.where("id", "=", id).executeTakeFirst();
    if (claimant?.claimed_key !== null) throw new ApiError("account.not_guest");
    const namesakes = await players
      .where("name_key", "=", named.name_key)
      .where("id", "<>", id)
      .limit(DISPLACED_AT_ONCE)
      .execute();
    for (const namesake of namesakes) {
      await this.rename(tx, namesake.id, null);
      await notify(tx, { playerId: namesake.id, kind: "name_lost", at: this.#core.clock.now() });
    }
    if (namesakes.length === DISPLACED_AT_ONCE) return null;
    return this.updateAs(tx.db, bearer, {
      // A locked player can still secure their account, under a name that only signs in.
      ...(claimant.name_locked ? {} : named),
      ...secrets,
      claimed_name: named.name,
      claimed_key: named.name_key,
    });
  }

  isClaimed(tx: Tx, name: string): Promise<boolean> {
    return this.#ownerOf(tx, nameKey(name)).then(Boolean);
  }

  async #allowed(tx: Tx, id: string, typed: string | null): Promise<Named> {
    const name = typed === null ? generatedName() : parseName(typed);
    const key = nameKey(name);
    const owner = await this.#ownerOf(tx, key);
    if (owner === undefined || owner.id === id) return { name, name_key: key };
    if (typed !== null) throw new ApiError("account.name_taken");
    return this.#allowed(tx, id, null);
  }

  /** Nobody can claim the name between this check and the end of the transaction. */
  async #ownerOf(tx: Tx, key: string): Promise<PlayerRow | undefined> {
    await lock(tx.db, "name", key);
    return this.find("claimed_key", key, tx.db);
  }
}

/** Keeps a guest from being deleted for idleness, since their device may have games to hand in. */
export async function markPlayingOffline(db: Db, id: string): Promise<void> {
  await db
    .updateTable("players")
    .set({ plays_offline: 1 })
    .where("id", "=", id)
    .where("plays_offline", "=", 0)
    .execute();
}

/** Deletes those of some guests who are still unseen, and of whom `unused` holds. */
export async function deleteIdleGuests(
  db: Db,
  ids: readonly string[],
  seenBefore: number,
  unused: ExpressionOrFactory<Tables, "players", SqlBool>,
): Promise<void> {
  await db
    .deleteFrom("players")
    .where("id", "in", ids)
    .where("seen_day", "<", seenBefore)
    .where(unused)
    .execute();
}
