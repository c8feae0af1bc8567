import type {
  DayAnalytics,
  DayRange,
  GameFigures,
  PackAnalytics,
  PresetAnalytics,
  PresetFigures,
} from "../../../shared/protocol/analytics.ts";
import type { Mode } from "../../../shared/protocol/modes.ts";
import { pagesOf } from "../../platform/database/pages.ts";
import { splitEditionKey } from "../../play/catalogue/edition-key.ts";
import type { GameCore } from "../../play/core.ts";
import { countSessions } from "./counting.ts";
import { Days } from "./days.ts";
import { addTo, ALL_TIME, DAYS, levelsOf, medianSeconds, PRESETS } from "./tallies.ts";
import type { Tally } from "./tallies.ts";

const COUNT_EVERY_MS = 10_000;
/** Leaves a long history to later runs, so that a shutdown does not wait for it. */
const LONGEST_RUN_MS = 3000;
/** A reader counts the latest games first, but does not wait for a long history. */
const LONGEST_BEFORE_READING_MS = 200;

/** How a studio's presets and levels are played. It reads tallies, so its time does not grow with the results. */
export class Analytics {
  readonly #core: GameCore;
  readonly #days: Days;

  constructor(core: GameCore) {
    this.#core = core;
    this.#days = new Days(core.settings.timeZone, core.clock.now());
    core.jobs.add({
      name: "analytics",
      everyMs: COUNT_EVERY_MS,
      shared: true,
      run: async () => void (await this.#catchUp(LONGEST_RUN_MS)),
    });
  }

  /** Gives whether every session is counted now. */
  #catchUp(longestMs: number = LONGEST_BEFORE_READING_MS): Promise<boolean> {
    return countSessions(this.#core.store, this.#days, longestMs);
  }

  async days(range: DayRange): Promise<DayAnalytics> {
    const { dates, ...reply } = await this.#prepare(range);
    const tallies = await this.#sums(DAYS, "day", reply);
    const days = dates.map((day) => {
      const { players = 0, starts = 0 } = tallies.get(day) ?? {};
      return { day, players, starts };
    });
    return { ...reply, days };
  }

  /** The most played come first. */
  async presets(range: DayRange): Promise<PresetAnalytics> {
    const { dates: _dates, ...reply } = await this.#prepare(range);
    const tallies = await this.#sums(PRESETS, "item", reply);
    const presets = Array.from(tallies, ([name, tally]): PresetFigures => {
      const [game, key, mode] = name.split(" ") as [string, string, Mode];
      return { game, ...splitEditionKey(key), title: this.#titleOf(game, key), mode, ...figuresOf(tally) };
    });
    return { ...reply, presets: presets.sort((a, b) => b.starts - a.starts) };
  }

  /** The levels that a pack has now, with every game that was ever played on them there. */
  async pack(game: string, name: string): Promise<PackAnalytics> {
    const pack = this.#core.games.pack(game, name);
    const catchingUp = !(await this.#catchUp());
    const tallies = await this.#sums(levelsOf(game, name), "item", { from: ALL_TIME, to: ALL_TIME });
    const levels = pack.levels.map(({ number, id, title, par, winRate }) => {
      const tally = tallies.get(id) ?? {};
      const { players = 0, winners = 0, attemptsToWin = 0 } = tally;
      const funnel = { players, winners, attemptsToWin: ratio(attemptsToWin, winners) };
      return { number, id, title, par, simulatedWinRate: winRate, ...funnel, ...figuresOf(tally) };
    });
    return { catchingUp, levels };
  }

  async #prepare(range: DayRange): Promise<Omit<DayAnalytics, "days"> & { dates: string[] }> {
    const dates = this.#days.datesIn(range, this.#core.clock.now());
    return { dates, from: dates[0]!, to: dates.at(-1)!, catchingUp: !(await this.#catchUp()) };
  }

  /** A series' tallies of some days, added up by item or by day. */
  async #sums(
    series: string,
    by: "item" | "day",
    { from, to }: { from: string; to: string },
  ): Promise<Map<string, Tally>> {
    const tallies = this.#core.store.db
      .selectFrom("analytics")
      .select(["day", "item", "tally"])
      .where("series", "=", series)
      .where("day", "<=", to);
    const sums = new Map<string, Tally>();
    for await (const page of pagesOf(tallies, ["day", "item"], { after: [from, ""] })) {
      for (const row of page)
        sums.set(row[by], addTo(sums.get(row[by]) ?? {}, JSON.parse(row.tally) as Tally));
    }
    return sums;
  }

  /** Falls back on the names, for a game or a preset that is no longer offered. */
  #titleOf(game: string, key: string): string {
    const offered = this.#core.games.offer.games.get(game);
    const { preset } = splitEditionKey(key);
    return `${offered?.title ?? game} · ${offered?.presets.get(preset)?.title ?? preset}`;
  }
}

function figuresOf(tally: Tally): GameFigures {
  const { starts = 0, wins = 0, losses = 0, quits = 0, hints = 0, boosters = {} } = tally;
  return {
    starts,
    wins,
    losses,
    quits,
    unfinished: starts - wins - losses - quits,
    winRate: ratio(100 * wins, starts),
    medianSeconds: medianSeconds(tally.winTimes, tally.otherTimes),
    medianWinSeconds: medianSeconds(tally.winTimes),
    hints,
    boosters,
  };
}

function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : Math.round((100 * part) / whole) / 100;
}
