import type { Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import type { Entrant, MatchRow } from "./tables.ts";

/** A match that one transaction has to itself. `row` is stored by `save`; its players are written through. */
export class LockedMatch {
  readonly tx: Tx;
  readonly row: MatchRow;
  entrants: Entrant[];

  private constructor(tx: Tx, row: MatchRow, entrants: Entrant[]) {
    this.tx = tx;
    this.row = row;
    this.entrants = entrants;
  }

  static async lock(tx: Tx, id: string): Promise<LockedMatch> {
    const row = await tx.db
      .selectFrom("matches")
      .selectAll()
      .where("id", "=", id)
      .forUpdate()
      .executeTakeFirst();
    if (row === undefined) throw new ApiError("match.not_found");
    const entrants = await tx.db.selectFrom("match_players").selectAll().where("match_id", "=", id).execute();
    return new LockedMatch(tx, row, entrants);
  }

  find(playerId: string): Entrant | undefined {
    return this.entrants.find(({ player_id }) => player_id === playerId);
  }

  async add(entrant: Entrant): Promise<void> {
    await this.tx.db.insertInto("match_players").values(entrant).execute();
    this.entrants.push(entrant);
  }

  async update(entrant: Entrant, changes: Partial<Entrant>): Promise<void> {
    await this.tx.db
      .updateTable("match_players")
      .set(changes)
      .where("match_id", "=", entrant.match_id)
      .where("player_id", "=", entrant.player_id)
      .execute();
    Object.assign(entrant, changes);
  }

  async remove(entrant: Entrant): Promise<void> {
    await this.tx.db
      .deleteFrom("match_players")
      .where("match_id", "=", entrant.match_id)
      .where("player_id", "=", entrant.player_id)
      .execute();
    this.entrants = this.entrants.filter((other) => other !== entrant);
  }

  set(changes: Partial<MatchRow>): void {
    Object.assign(this.row, changes);
  }

  async save(): Promise<void> {
    this.row.version++;
    const { id, ...columns } = this.row;
    await this.tx.db.updateTable("matches").set(columns).where("id", "=", id).execute();
  }
}
