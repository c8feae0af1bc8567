import type {
  NewSchedule,
  ScheduleList,
  SchedulesQuery,
  ScheduleTiming,
  TournamentSchedule,
} from "../../../shared/protocol/tournaments.ts";
import { audit } from "../../platform/audit/audit.ts";
import type { Tx } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { keepNothing } from "../../platform/http/idempotency.ts";
import type { Keep } from "../../platform/http/idempotency.ts";
import { makeTimeCursor } from "../../platform/http/paging.ts";
import { derivedId, randomId } from "../../platform/ids.ts";
import { BATCH_ROWS, pace } from "../../platform/pacing/pace.ts";
import { Schedule, scheduleFault } from "../../platform/time/calendar.ts";
import { MINUTE_MS } from "../../platform/time/durations.ts";
import { presetNameOf } from "../../play/catalogue/edition-key.ts";
import type { GameCore } from "../../play/core.ts";
import { endNow } from "./closing.ts";
import { describeTerms, fromCursor, termsFor, UNPLAYED } from "./rows.ts";
import type { ScheduleRow, TournamentRow } from "./tables.ts";

const PREVIEWED_STARTS = 3;

/** Recurring tournaments. Each schedule keeps its next one announced, so that players can join it early. */
export class Schedules {
  readonly #core: GameCore;

  constructor(core: GameCore) {
    this.#core = core;
  }

  async create(
    request: NewSchedule,
    address?: string,
    keep: Keep<TournamentSchedule> = keepNothing,
  ): Promise<TournamentSchedule> {
    const { games, settings, store, clock } = this.#core;
    const row: ScheduleRow = {
      ...termsFor(games, request),
      id: randomId(),
      pattern: request.pattern,
      time_zone: request.timeZone ?? settings.timeZone,
      duration_minutes: request.durationMinutes ?? null,
      created_at: clock.now(),
      next_at: null,
    };
    const plan = firstPlanOf(row, request.openNow ?? false);
    return store.transaction(async (tx) => {
      await tx.db.insertInto("tournament_schedules").values(row).execute();
      await announce(tx, row, plan);
      const details = { name: row.name, pattern: row.pattern };
      await audit(tx.db, {
        action: "schedule.create",
        at: row.created_at,
        address,
        subject: row.id,
        details,
      });
      return keep(tx, describe({ ...row, next_at: plan.nextAt }));
    });
  }

  preview({ pattern, timeZone = this.#core.settings.timeZone }: ScheduleTiming): number[] {
    let time = this.#core.clock.now();
    const schedule = parse({ pattern, time_zone: timeZone }, time);
    return Array.from({ length: PREVIEWED_STARTS }, () => (time = schedule.periodAt(time)!.endsAt));
  }

  /** Newest first, stopped ones too. */
  async list({ limit, cursor }: SchedulesQuery): Promise<ScheduleList> {
    const rows = await this.#core.store.db
      .selectFrom("tournament_schedules")
      .selectAll()
      .$if(cursor !== undefined, (query) => query.where(fromCursor("created_at", "desc", cursor!)))
      .orderBy("created_at", "desc")
      .orderBy("id", "desc")
      .limit(limit + 1)
      .execute();
    const beyond = rows[limit];
    return {
      schedules: rows.slice(0, limit).map(describe),
      next: beyond ? makeTimeCursor(beyond.created_at, beyond.id) : null,
    };
  }

  /** Calls off the tournament that has not started. One that has plays on. */
  stop(id: string, address?: string): Promise<TournamentSchedule> {
    return this.#core.store.transaction(async (tx) => {
      const row = await this.#lock(tx, id);
      if (row.next_at !== null && row.next_at > this.#core.clock.now()) {
        await endNow(this.#core, tx, editionId(row, row.next_at));
      }
      await tx.db.updateTable("tournament_schedules").set({ next_at: null }).where("id", "=", id).execute();
      const at = this.#core.clock.now();
      await audit(tx.db, { action: "schedule.stop", at, address, subject: id, details: { name: row.name } });
      return describe({ ...row, next_at: null });
    });
  }

  async announceDue(): Promise<void> {
    const { store, cautiousClock, log } = this.#core;
    const due = await store.db
      .selectFrom("tournament_schedules")
      .select("id")
      .where("next_at", "<=", cautiousClock.now())
      .orderBy("next_at")
      .limit(BATCH_ROWS)
      .execute();
    for (const { id } of due) {
      await store
        .transaction(async (tx) => {
          const row = await this.#lock(tx, id);
          const now = cautiousClock.now();
          if (row.next_at !== null && row.next_at <= now) await announce(tx, row, this.#nextPlan(row, now));
        })
        .catch((error: unknown) =>
          log.error({ err: error, schedule: id }, "could not announce a tournament"),
        );
      await pace();
    }
  }

  /** On the edition of its preset that is in force. While there is none, it rests. */
  #nextPlan(row: ScheduleRow, now: number): Plan {
    const variant = this.#core.games.offer.games.get(row.game)?.presets.get(presetNameOf(row.preset));
    if (!variant?.rankedSeconds) return { ...planOf(row, now), editions: [] };
    return planOf({ ...row, preset: variant.preset }, now);
  }

  #lock({ db }: Tx, id: string): Promise<ScheduleRow> {
    return db
      .selectFrom("tournament_schedules")
      .selectAll()
      .where("id", "=", id)
      .forUpdate()
      .executeTakeFirstOrThrow(() => new ApiError("tournament.schedule_not_found"));
  }
}

interface Plan {
  readonly editions: TournamentRow[];
  readonly nextAt: number;
}

/** The same on every node, so that no tournament is made twice. */
function editionId({ id }: ScheduleRow, startsAt: number): string {
  return derivedId(id, String(startsAt));
}

/** The tournament that should be open now, if any, and the next. Those wholly missed in an outage are left out. */
function planOf(row: ScheduleRow, now: number): Plan {
  const { name, game, preset, rounds, entry_limit, duration_minutes } = row;
  const schedule = parse(row, now);
  const current = schedule.periodAt(now)!;
  const editions = [current, schedule.periodAt(current.endsAt)!].map(({ startsAt, endsAt }) => ({
    id: editionId(row, startsAt),
    name,
    game,
    preset,
    rounds,
    entry_limit,
    require_established: row.require_established,
    require_claim: row.require_claim,
    schedule_id: row.id,
    starts_at: startsAt,
    ends_at: Math.min(endsAt, startsAt + (duration_minutes ?? Infinity) * MINUTE_MS),
    ...UNPLAYED,
  }));
  return { editions: editions.filter(({ ends_at }) => ends_at > now), nextAt: current.endsAt };
}

/** Nothing starts before its schedule was made. A window that is under way then is skipped, or opens late. */
function firstPlanOf(row: ScheduleRow, openNow: boolean): Plan {
  const { created_at } = row;
  const { editions, nextAt } = planOf(row, created_at);
  return {
    editions: editions
      .filter(({ starts_at }) => openNow || starts_at >= created_at)
      .map((edition) => ({ ...edition, starts_at: Math.max(edition.starts_at, created_at) })),
    nextAt,
  };
}

function parse({ pattern, time_zone }: Pick<ScheduleRow, "pattern" | "time_zone">, now: number): Schedule {
  const fault = scheduleFault(pattern, time_zone, now);
  if (fault) throw new ApiError("request.invalid", `${fault.part}: ${fault.cause}`);
  return new Schedule(pattern, time_zone, now);
}

async function announce({ db }: Tx, { id }: ScheduleRow, { editions, nextAt }: Plan): Promise<void> {
  if (editions.length > 0)
    await db
      .insertInto("tournaments")
      .values(editions)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  await db.updateTable("tournament_schedules").set({ next_at: nextAt }).where("id", "=", id).execute();
}

function describe(row: ScheduleRow): TournamentSchedule {
  return {
    id: row.id,
    ...describeTerms(row),
    pattern: row.pattern,
    timeZone: row.time_zone,
    durationMinutes: row.duration_minutes,
    nextAt: row.next_at,
  };
}
