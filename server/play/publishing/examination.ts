import type { Game } from "../../../shared/contract/game.ts";
import type { Bands } from "../../../shared/grading/bands.ts";
import { configKey } from "../../../shared/grading/measure.ts";
import type { Measurement, Survey } from "../../../shared/grading/measure.ts";
import { faultAt, faultWithin } from "../../../shared/levels/catalogue-keys.ts";
import type { Path } from "../../../shared/levels/catalogue-keys.ts";
import type { CatalogueFault, Progress } from "../../../shared/protocol/catalogue.ts";
import { inBatches, paced } from "../../platform/pacing/pace.ts";
import type { DocumentOf, LevelFacts, OutlinedLevel } from "../catalogue/outline.ts";
import { readFacts } from "../catalogue/stored-levels.ts";
import type { ProvenLevel } from "../catalogue/stored-levels.ts";
import type { GameCore } from "../core.ts";
import { builtInMeasurement } from "../dealer/measuring.ts";
import { MAX_FAULTS, refusal } from "./faults.ts";
import { playAlike, sameConfig, settleTerms } from "./terms.ts";
import type { SettledPreset } from "./terms.ts";
import type { Span, TidyLevel } from "./thread.ts";
import type { Threads } from "./threads.ts";

/** What the last examination worked out, so that a dry run, or a document with one fault, is not paid for twice. */
export interface Findings {
  /** By config. */
  readonly measurements: Map<string, Measurement>;
  /** By content. */
  readonly levels: Map<string, LevelFacts>;
}

/** A document that can be published. */
export interface Examined {
  readonly document: DocumentOf<SettledPreset, OutlinedLevel>;
  /** Of each preset that was not known before. */
  readonly bands: ReadonlyMap<SettledPreset, Bands | null>;
  readonly newLevels: readonly ProvenLevel[];
  readonly warnings: readonly CatalogueFault[];
}

/** One place in a pack. */
interface Slot {
  readonly game: Game;
  readonly path: Path;
  readonly tidy: TidyLevel;
  readonly pack: OutlinedLevel[];
}

/** As long as `fairdeal check` gives a level that the usual effort leaves undecided. */
const LAST_RESORT_MS = 10_000;
/** A document with this many is refused anyway, so the rest get the usual effort only. */
const MAX_UNDECIDED = 3;
/** The event loop copies this much to and from a thread in well under a millisecond. */
const BYTES_PER_MESSAGE = 200_000;
/** The report on even the smallest level is as much work to receive. */
const LEAST_LEVEL_BYTES = 500;

export function noFindings(): Findings {
  return { measurements: new Map(), levels: new Map() };
}

/** Checks one document through, measuring its new presets and proving its new levels. */
export class Examination {
  readonly findings: Findings = noFindings();
  readonly measured = { presets: 0, levels: 0 };
  readonly #core: Pick<GameCore, "games" | "store" | "clock">;
  readonly #threads: Threads;
  readonly #earlier: Findings;
  readonly #report: (progress: Progress) => void;
  readonly #faults: CatalogueFault[] = [];
  readonly #warnings: CatalogueFault[] = [];

  constructor(
    core: Pick<GameCore, "games" | "store" | "clock">,
    threads: Threads,
    earlier: Findings,
    report: (progress: Progress) => void,
  ) {
    this.#core = core;
    this.#threads = threads;
    this.#earlier = earlier;
    this.#report = report;
  }

  /** Throws `catalogue.invalid` with every fault. */
  async run(bytes: Uint8Array): Promise<Examined> {
    const { games } = this.#core;
    this.#report({ step: "reading", done: 0, total: 1 });
    const written = await this.#threads.run("shareDocument", bytes);
    for (const fault of written.faults) this.#faults.push(fault);
    const settled = settleTerms(
      games.modules.map(({ game }) => game),
      written.document,
      this.#core.clock.now(),
      this.#faults,
    );
    const { document, slots } = await this.#readLevels(settled, written.texts);
    const bands = await this.#measurePresets(settled);
    const newLevels = await this.#proveLevels(slots);
    if (this.#faults.length > 0) throw refusal(this.#faults);
    return { document, bands, newLevels, warnings: this.#warnings };
  }

  /** The packs of the document that it gives are empty until their slots are proven. */
  async #readLevels(
    settled: DocumentOf<SettledPreset, Span>,
    texts: SharedArrayBuffer,
  ): Promise<{ document: Examined["document"]; slots: Slot[] }> {
    const document: Examined["document"] = { games: {}, leagues: settled.leagues };
    const slots: Slot[] = [];
    const packs = Object.values(settled.games).flatMap((entry) => Object.values(entry.packs ?? {}));
    const total = packs.reduce((sum, { levels }) => sum + levels.length, 0);
    let done = 0;
    for (const [gameName, entry] of Object.entries(settled.games)) {
      const game = this.#core.games.game(gameName);
      const outlined = (document.games[gameName] = {
        ...entry,
        packs: entry.packs && {},
      }) as Examined["document"]["games"][string];
      for (const [name, { levels, ...settings }] of Object.entries(entry.packs ?? {})) {
        const pack: OutlinedLevel[] = [];
        outlined.packs![name] = { ...settings, levels: pack };
        let index = 0;
        for (const spans of inBatches(levels, BYTES_PER_MESSAGE, ([start, end]) =>
          Math.max(end - start, LEAST_LEVEL_BYTES),
        )) {
          for (const { tidy, faults, warnings } of await this.#threads.runFor(game, "readLevels", {
            texts,
            spans,
          })) {
            const path = ["games", gameName, "packs", name, "levels", index++];
            note(
              this.#faults,
              faults.map((fault) => faultWithin(path, fault)),
            );
            note(
              this.#warnings,
              warnings.map((warning) => faultWithin(path, warning)),
            );
            const starsBy = tidy?.labels.stars?.by ?? "moves";
            if (settings.offline && starsBy !== "moves") {
              const cause = `stars: they go by ${starsBy}, so a win that is played offline earns only one`;
              note(this.#warnings, [faultAt(path, cause)]);
            }
            if (tidy !== null) slots.push({ game, path, tidy, pack });
          }
          this.#report({ step: "reading", done: (done += spans.length), total });
        }
      }
    }
    return { document, slots };
  }

  async #measurePresets(document: DocumentOf<SettledPreset, Span>): Promise<Examined["bands"]> {
    const { games } = this.#core;
    const bands = new Map<SettledPreset, Bands | null>();
    const unmeasured = Object.entries(document.games).flatMap(([gameName, { presets = {} }]) => {
      const game = games.game(gameName);
      const ranked = games.editionsOf(gameName).filter(({ rankedSeconds }) => rankedSeconds !== null);
      return Object.entries(presets).flatMap(([name, preset]) => {
        const { terms } = preset;
        if (terms.rankedSeconds === null) return [];
        if (ranked.some((each) => each.name === name && playAlike(game, each, terms))) return [];
        const twin = ranked.find(
          (each) => each.bands !== null && sameConfig(game, each.config, terms.config),
        );
        if (twin) bands.set(preset, twin.bands);
        return twin ? [] : [{ game, name, preset, progress: 0 }];
      });
    });
    await this.#threads.each(unmeasured, async (item) => {
      const { game, name, preset } = item;
      const measurement = await this.#measure(game, preset.terms.config, (progress) => {
        item.progress = progress;
        const done = unmeasured.reduce((sum, each) => sum + each.progress, 0);
        this.#report({ step: "measuring", done, total: unmeasured.length });
      });
      item.progress = 1;
      bands.set(preset, measurement.bands);
      if (measurement.unrankable === null) return;
      const cause = `cannot be ranked. ${measurement.unrankable.message} With "rankedSeconds": null it is offered for practice only`;
      this.#faults.push(faultAt(["games", game.name, "presets", name], cause));
    });
    return bands;
  }

  async #measure(game: Game, config: unknown, onProgress: (progress: number) => void): Promise<Measurement> {
    const key = configKey(game, config);
    let measurement =
      builtInMeasurement(game, config) ??
      this.findings.measurements.get(key) ??
      this.#earlier.measurements.get(key);
    if (measurement === undefined) this.measured.presets++;
    for (let survey: Survey | undefined; measurement === undefined;) {
      const step = await this.#threads.runFor(game, "surveyConfig", { config, survey });
      if ("measurement" in step) measurement = step.measurement;
      else {
        survey = step.survey;
        onProgress(step.progress);
      }
    }
    this.findings.measurements.set(key, measurement);
    return measurement;
  }

  /** Fills the packs, and gives the levels that are not stored yet. */
  async #proveLevels(slots: readonly Slot[]): Promise<ProvenLevel[]> {
    const distinct = new Map(slots.map((slot) => [slot.tidy.content, slot]));
    const stored = await readFacts(this.#core.store.db, distinct.keys());
    const unstored = [...distinct.values()].filter(({ tidy }) => !stored.has(tidy.content));
    const causes = new Map<string, string>();
    const proven = this.findings.levels;
    let undecided = 0;
    await this.#threads.each(unstored, async ({ game, tidy: { content, level } }) => {
      const lastResortMs = undecided < MAX_UNDECIDED ? LAST_RESORT_MS : 0;
      let found: LevelFacts | "unwinnable" | "unknown" | undefined = this.#earlier.levels.get(content);
      if (found === undefined) {
        this.measured.levels++;
        found = await this.#threads.runFor(game, "proveLevel", { level, lastResortMs });
      }
      if (found === "unwinnable") causes.set(content, "cannot be solved: no series of legal actions wins");
      else if (found === "unknown") {
        undecided++;
        causes.set(content, "is not known to be solvable: the solver found no win in its time");
      } else proven.set(content, found);
      this.#report({ step: "proving", done: proven.size + causes.size, total: unstored.length });
    });
    for await (const { path, pack, tidy } of paced(slots)) {
      const { id, content, labels } = tidy;
      const facts = stored.get(content) ?? proven.get(content);
      if (facts === undefined) this.#faults.push(faultAt(path, causes.get(content)!));
      else pack.push({ id, content, labels, facts });
      if (labels.stars?.by === "moves" && labels.stars.three < (facts?.par ?? 0)) {
        const cause = `stars: nobody can earn three unaided, since the shortest win takes ${facts!.par} moves`;
        note(this.#warnings, [faultAt(path, cause)]);
      }
    }
    return unstored.map(({ tidy: { content, level } }) => ({ content, level, facts: proven.get(content)! }));
  }
}

function note(list: CatalogueFault[], found: readonly CatalogueFault[]): void {
  list.push(...found.slice(0, Math.max(0, MAX_FAULTS - list.length)));
}
