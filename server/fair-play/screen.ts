import type { HoldKind } from "../../shared/protocol/integrity.ts";
import { MODES } from "../../shared/protocol/modes.ts";
import type { GameCore } from "../play/core.ts";
import { parseLog } from "../play/journal/log-text.ts";
import type { Ended, Hold } from "../play/results/settlement.ts";
import type { FinishedRow } from "../play/sessions/row.ts";
import { verdictOn } from "./company.ts";
import { recordOf } from "./dossiers.ts";
import { whyImpossible } from "./evidence/impossible.ts";
import { readingOf } from "./evidence/reading.ts";
import type { Reading } from "./evidence/reading.ts";
import { isGround, withGame } from "./evidence/record.ts";
import { explain } from "./evidence/verdict.ts";
import { Population } from "./population.ts";

/** Far more than end between two rounds of the examiner. */
const MOST_READINGS = 5000;

/** A level that the player may name can be learnt by heart, so only a win on the server's own deal is weighed. */
export function isWeighed({ mode, outcome }: FinishedRow): boolean {
  return MODES[mode].rankedDeal && outcome === "won";
}

/** Judges a result as it settles, so that one which would be held is never signed or paid for. It stores nothing. */
export class Screen {
  readonly population: Population;
  readonly #core: GameCore;
  readonly #readings = new Map<string, Reading>();

  constructor(core: GameCore) {
    this.#core = core;
    this.population = new Population(core);
  }

  async holdFor(ended: Ended): Promise<(Hold & { readonly kind: HoldKind }) | null> {
    const { row } = ended;
    const reason = whyImpossible(ended);
    if (reason !== null) return { kind: "impossible_pace", reason };
    if (!isWeighed(row) || !this.#core.settings.autoHold) return null;
    const reading = this.#tryReading(ended);
    if (reading === null) return null;
    if (this.#readings.size >= MOST_READINGS) this.#readings.clear();
    this.#readings.set(row.id, reading);
    const record = withGame(await recordOf(this.#core.store, row), reading);
    const norms = await this.population.normsOf(row);
    const verdict = await verdictOn(this.#core, this.#core.store.db, { ...row, record }, norms);
    const win = verdict.wins.find(({ id }) => id === row.id);
    return win && isGround(win.state) ? { kind: win.state, reason: explain(verdict, win) } : null;
  }

  /** A fault in a studio's rules must not keep a result from settling. The examiner meets it again, and logs it. */
  #tryReading(ended: Ended): Reading | null {
    try {
      return readingOf(ended);
    } catch {
      return null;
    }
  }

  /** Without a second replay, if it was this node that screened it. */
  takeReading(row: FinishedRow): Reading {
    const reading = this.#readings.get(row.id);
    this.#readings.delete(row.id);
    return reading ?? readingOf({ row, game: this.#core.games.rulesOf(row), log: parseLog(row.log) });
  }
}
