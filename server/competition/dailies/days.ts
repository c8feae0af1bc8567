import type { Tx } from "../../platform/database/store.ts";
import { derivedId } from "../../platform/ids.ts";
import type { Calendar } from "../../platform/time/calendar.ts";
import type { GameCore } from "../../play/core.ts";
import type { Dealer } from "../../play/dealer/dealer.ts";
import { MAX_REFUND_MS } from "../../play/sessions/game-clock.ts";
import type { DailyRow } from "./tables.ts";

/** A day has no deal, and no row, until somebody plays it. */
export type Day = DailyRow;

type DealtDay = Day & { readonly deal: string };

/** Each game's days and their deals. */
export class Days {
  readonly #core: GameCore;
  readonly #calendar: Calendar;
  readonly #dealer: Dealer;
  /** So that the crowd at midnight takes one deal from the pool, and not one each. */
  readonly #dealing = new Map<string, Promise<DealtDay>>();

  constructor(core: GameCore, calendar: Calendar, dealer: Dealer) {
    this.#core = core;
    this.#calendar = calendar;
    this.#dealer = dealer;
  }

  /** A stored day keeps its bounds if the schedule changes, and the next one starts where it ends. */
  async at(game: string, time: number): Promise<Day> {
    const [latest] = await this.startedBy(game, time, 1);
    if (latest !== undefined && time < latest.ends_at) return latest;
    const { preset, rankedSeconds } = this.#core.games.rankedVariant(game);
    const { startsAt, endsAt } = this.#calendar.periodAt("daily", time);
    const starts_at = Math.max(startsAt, latest?.ends_at ?? 0);
    // An attempt begun in the last millisecond gets its whole time, and whatever an outage adds.
    const opens_at = endsAt + rankedSeconds! * 1000 + MAX_REFUND_MS;
    const id = derivedId("daily", game, String(starts_at));
    return { id, game, preset, starts_at, ends_at: endsAt, opens_at, phase: "open", deal: null };
  }

  /** Stored days, latest first. */
  startedBy(game: string, time: number, limit: number): Promise<DailyRow[]> {
    return this.#core.store.db
      .selectFrom("dailies")
      .selectAll()
      .where("game", "=", this.#core.games.game(game).name)
      .where("starts_at", "<=", time)
      .orderBy("starts_at", "desc")
      .limit(limit)
      .execute();
  }

  async dealt(day: Day): Promise<DealtDay> {
    if (day.deal !== null) return { ...day, deal: day.deal };
    const dealing = this.#dealing.get(day.id) ?? this.#deal(day).finally(() => this.#dealing.delete(day.id));
    this.#dealing.set(day.id, dealing);
    return dealing;
  }

  async withdrawTodays({ db }: Tx): Promise<void> {
    const now = this.#core.clock.now();
    await db.updateTable("dailies").set({ deal: null }).where("ends_at", ">", now).execute();
    await db
      .deleteFrom("daily_attempts")
      .where("daily_id", "in", db.selectFrom("dailies").select("id").where("ends_at", ">", now))
      .where("session_id", "in", db.selectFrom("sessions").select("id").where("finished_at", "is", null))
      .execute();
  }

  /** Of nodes that race, all get the first one's deal. The others' deals are shown to nobody. */
  async #deal(day: Day): Promise<DealtDay> {
    const { store, games } = this.#core;
    const deal = JSON.stringify(await this.#dealer.rankedDeal(games.storedVariant(day)));
    await store.db
      .insertInto("dailies")
      .values({ ...day, deal })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    // A day whose deal was withdrawn has its row already.
    await store.db
      .updateTable("dailies")
      .set({ deal })
      .where("id", "=", day.id)
      .where("deal", "is", null)
      .execute();
    return store.db
      .selectFrom("dailies")
      .selectAll()
      .where("id", "=", day.id)
      .$castTo<DealtDay>()
      .executeTakeFirstOrThrow();
  }
}
