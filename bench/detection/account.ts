import { whyImpossible } from "../../server/fair-play/evidence/impossible.ts";
import type { Norms } from "../../server/fair-play/evidence/norms.ts";
import { readingOf } from "../../server/fair-play/evidence/reading.ts";
import { isGround, judge, withGame } from "../../server/fair-play/evidence/verdict.ts";
import type { Win } from "../../server/fair-play/evidence/verdict.ts";
import type { Ended } from "../../server/play/results/settlement.ts";
import type { PlayedDeal } from "../players/deals.ts";
import { endingOf } from "../players/ending.ts";
import type { SimulatedPlayer } from "../players/scripts/script.ts";
import { cpuMs } from "../report.ts";

/** One account's games of one preset, judged as the server's examiner judges them, without a database. */
export class Account {
  record: readonly Win[] = [];
  readonly results: { readonly score: number; held: boolean }[] = [];
  everHeld = false;
  everQueued = false;
  checkingMs = 0;

  play(player: SimulatedPlayer, deal: PlayedDeal, norms: Norms): void {
    this.add(endingOf(String(this.results.length), deal, player(deal)), norms);
  }

  /** Its id must be the number of games before it. */
  add(ended: Ended, norms: Norms): void {
    const before = cpuMs();
    const held = whyImpossible(ended) !== null;
    this.results.push({ score: ended.row.score, held });
    this.everHeld ||= held;
    const earlier = this.record;
    this.record = withGame(earlier, readingOf(ended), held ? "fixed" : "accepted");
    if (this.record !== earlier) this.judge(norms);
    this.checkingMs += cpuMs() - before;
  }

  judge(norms: Norms): void {
    const { wins, suspect } = judge(this.record, norms);
    this.record = wins;
    for (const { id, state } of wins) this.results[Number(id)]!.held = state === "fixed" || isGround(state);
    this.everHeld ||= wins.some(({ state }) => isGround(state));
    this.everQueued ||= suspect.length > 0;
  }

  /** Whether a server with other norms would have held any of the same games, which its record must still have. */
  isHeldUnder(norms: Norms): boolean {
    let record: readonly Win[] = [];
    for (const win of this.record) {
      if (win.state === "fixed") return true;
      record = judge(withGame(record, win), norms).wins;
      if (record.some(({ state }) => isGround(state))) return true;
    }
    return false;
  }

  /** What a board shows of it. */
  get best(): number {
    return Math.max(0, ...this.results.filter(({ held }) => !held).map(({ score }) => score));
  }
}
