import { isOneOf } from "../../platform/database/lists.ts";
import type { Db, Tx } from "../../platform/database/store.ts";
import { lockKeys, playerKey } from "../../play/results/locks.ts";
import { isIn, keyOf, periodLock } from "./periods.ts";
import type { Period } from "./periods.ts";
import { memberKeys } from "./places.ts";
import type { SeatedRow } from "./tables.ts";

type Seat = Pick<SeatedRow, "player_id" | "cohort">;

/** The fewest that a new cohort starts with, as a share of a full one. */
const SMALLEST_SHARE = 1 / 5;

/** Decides who sits in which cohort of one period. It lasts for one transaction. */
export class Seating {
  readonly #tx: Tx;
  readonly #period: Period;
  readonly #smallest: number;

  private constructor(tx: Tx, period: Period) {
    this.#tx = tx;
    this.#period = period;
    this.#smallest = Math.ceil(period.terms.cohortSize * SMALLEST_SHARE);
  }

  static async begin(tx: Tx, period: Period): Promise<Seating> {
    await lockKeys(tx, [periodLock(period)]);
    return new Seating(tx, period);
  }

  /** Seats members who have no seat yet. */
  async join(playerIds: readonly string[], tier: number): Promise<void> {
    for (let waiting = playerIds; waiting.length > 0;) {
      const { cohort, taken } = await this.#takeSeats(tier, waiting.length);
      const rows = memberKeys(this.#period, waiting.slice(0, taken));
      await this.#tx.db.updateTable("league_members").set({ tier, cohort }).where(isOneOf(rows)).execute();
      waiting = waiting.slice(taken);
    }
  }

  /** Moves a member, with their points, to a cohort of another tier. */
  async changeTier(playerId: string, tier: number): Promise<void> {
    await lockKeys(this.#tx, [playerKey(playerId)]);
    const { cohort } = await this.#takeSeats(tier, 1);
    const own = isOneOf(memberKeys(this.#period, [playerId]));
    // Read only now, since making room may have moved them.
    const old = await this.#tx.db
      .selectFrom("league_members")
      .select("cohort")
      .where(own)
      .executeTakeFirstOrThrow();
    await this.#tx.db.updateTable("league_members").set({ tier, cohort }).where(own).execute();
    await this.#addVacancies(old.cohort!, 1);
  }

  /** At least one seat and at most `wanted`, in one cohort. */
  async #takeSeats(tier: number, wanted: number): Promise<{ cohort: number; taken: number }> {
    let vacant = await this.#oldestVacant(tier);
    let most = wanted;
    if (vacant === undefined) {
      const host = await this.#hostOf(tier);
      // One at a time, so that their tier gets its own cohort as soon as it can, and an older one is filled first.
      most = 1;
      vacant = (await this.#oldestVacant(host)) ?? (await this.#open(host, await this.#latestOf(host)));
    }
    const taken = Math.min(most, vacant.vacancies);
    await this.#addVacancies(vacant.number, -taken);
    return { cohort: vacant.number, taken };
  }

  /**
   * The tier whose cohorts a newcomer of this one sits in. A tier that too few hold plays with the nearest below.
   * It gets a cohort of its own, here, once that would leave neither it nor the players below too few.
   */
  async #hostOf(tier: number): Promise<number> {
    if (tier === 0 || this.#smallest === 1 || (await this.#newestOf(tier)) !== undefined) return tier;
    let below = tier - 1;
    while (below > 0 && (await this.#newestOf(below)) === undefined) below--;
    const { cohortSize } = this.#period.terms;
    const guests = await this.#holdersOf(tier, cohortSize);
    const hosts = await this.#holdersOf(below, this.#smallest);
    if (guests.length + 1 < (hosts.length < this.#smallest ? cohortSize : this.#smallest)) return below;
    await this.#open(tier, guests);
    for (const left of new Set(guests.map(({ cohort }) => cohort))) await this.#topUp(left);
    return tier;
  }

  /** Those who joined a tier's newest cohort last. They start the next one, so that nobody is alone in it. */
  async #latestOf(tier: number): Promise<Seat[]> {
    const newest = await this.#newestOf(tier);
    return newest === undefined ? [] : this.#latestIn(newest, this.#smallest - 1);
  }

  /** Fills up a cohort that has been left too small, or joins it to another of its tier that has nobody to spare. */
  async #topUp(number: number): Promise<void> {
    const cohorts = this.#tx.db.selectFrom("league_cohorts").selectAll().where(isIn(this.#period));
    const { tier, vacancies } = await cohorts.where("number", "=", number).executeTakeFirstOrThrow();
    const { cohortSize } = this.#period.terms;
    const size = cohortSize - vacancies;
    if (size >= this.#smallest) return;
    const other = await cohorts
      .where("tier", "=", tier)
      .where("number", "<>", number)
      .orderBy("number", "desc")
      .limit(1)
      .executeTakeFirst();
    if (other === undefined) return;
    if (cohortSize - other.vacancies + size >= 2 * this.#smallest)
      return this.#move(await this.#latestIn(other.number, this.#smallest - size), number);
    await this.#move(await this.#latestIn(number, size), other.number);
    await this.#tx.db
      .deleteFrom("league_cohorts")
      .where(isIn(this.#period))
      .where("number", "=", number)
      .execute();
  }

  #latestIn(cohort: number, count: number): Promise<Seat[]> {
    return this.#tx.db
      .selectFrom("league_members")
      .select(["player_id", "cohort"])
      .where(isIn(this.#period))
      .where("cohort", "=", cohort)
      .orderBy("joined_at", "desc")
      .limit(count)
      .$castTo<Seat>()
      .execute();
  }

  async #open(tier: number, founders: readonly Seat[]): Promise<{ number: number; vacancies: number }> {
    const { db } = this.#tx;
    const number = (await countCohorts(db, this.#period)) + 1;
    const vacancies = this.#period.terms.cohortSize;
    await db
      .insertInto("league_cohorts")
      .values({ ...keyOf(this.#period), number, tier, vacancies })
      .execute();
    await this.#move(founders, number);
    return { number, vacancies: vacancies - founders.length };
  }

  async #move(seats: readonly Seat[], to: number): Promise<void> {
    if (seats.length === 0) return;
    const ids = seats.map(({ player_id }) => player_id);
    await lockKeys(this.#tx, ids.map(playerKey));
    await this.#tx.db
      .updateTable("league_members")
      .set({ cohort: to })
      .where(isOneOf(memberKeys(this.#period, ids)))
      .execute();
    await this.#addVacancies(to, -seats.length);
    for (const [left, leavers] of Map.groupBy(seats, ({ cohort }) => cohort))
      await this.#addVacancies(left, leavers.length);
  }

  #oldestVacant(tier: number): Promise<{ number: number; vacancies: number } | undefined> {
    return this.#tx.db
      .selectFrom("league_cohorts")
      .select(["number", "vacancies"])
      .where(isIn(this.#period))
      .where("tier", "=", tier)
      .where((eb) => eb("vacancies", ">", eb.lit(0)))
      .orderBy("number")
      .limit(1)
      .executeTakeFirst();
  }

  async #newestOf(tier: number): Promise<number | undefined> {
    const row = await this.#tx.db
      .selectFrom("league_cohorts")
      .select("number")
      .where(isIn(this.#period))
      .where("tier", "=", tier)
      .orderBy("number", "desc")
      .limit(1)
      .executeTakeFirst();
    return row?.number;
  }

  #holdersOf(tier: number, most: number): Promise<Seat[]> {
    return this.#tx.db
      .selectFrom("league_members")
      .select(["player_id", "cohort"])
      .where(isIn(this.#period))
      .where("tier", "=", tier)
      .limit(most)
      .$castTo<Seat>()
      .execute();
  }

  async #addVacancies(cohort: number, change: number): Promise<void> {
    await this.#tx.db
      .updateTable("league_cohorts")
      .set((eb) => ({ vacancies: eb("vacancies", "+", change) }))
      .where(isIn(this.#period))
      .where("number", "=", cohort)
      .execute();
  }
}

/** By the highest number. Only a cohort that was joined to another leaves a gap. */
export async function countCohorts(db: Db, period: Period): Promise<number> {
  const { last } = await db
    .selectFrom("league_cohorts")
    .select((eb) => eb.fn.max<number | null>("number").as("last"))
    .where(isIn(period))
    .executeTakeFirstOrThrow();
  return last ?? 0;
}
