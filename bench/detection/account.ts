import { NEIGHBOURS_READ } from "../../server/fair-play/company.ts";
import { whyImpossible } from "../../server/fair-play/evidence/impossible.ts";
import { hasStoodOut, isBadCompany } from "../../server/fair-play/evidence/newcomers.ts";
import { leadingFrom } from "../../server/fair-play/evidence/norms.ts";
import type { Norms } from "../../server/fair-play/evidence/norms.ts";
import { readingOf } from "../../server/fair-play/evidence/reading.ts";
import { isGround, withGame } from "../../server/fair-play/evidence/record.ts";
import type { Win } from "../../server/fair-play/evidence/record.ts";
import { judge } from "../../server/fair-play/evidence/verdict.ts";
import type { Ended } from "../../server/play/results/settlement.ts";
import type { PlayedDeal } from "../players/deals.ts";
import { endingOf } from "../players/ending.ts";
import type { SimulatedPlayer } from "../players/scripts/script.ts";
import { cpuMs } from "../report.ts";

/** The accounts at one address that have a win, the oldest first. */
export type Address = Account[];

/** One account's games of one preset, judged as the server's examiner judges them, without a database. It is never established. */
export class Account {
  record: readonly Win[] = [];
  readonly results: { readonly score: number; held: boolean }[] = [];
  everHeld = false;
  everQueued = false;
  checkingMs = 0;
  readonly #address: Address;
  #stoodOut = false;

  constructor(address: Address = []) {
    this.#address = address;
  }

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
    if (earlier.length === 0 && this.record.length > 0) this.#address.push(this);
    if (this.record !== earlier) this.judge(norms);
    this.checkingMs += cpuMs() - before;
  }

  judge(norms: Norms): void {
    const others = this.#address.filter((other) => other !== this).slice(-NEIGHBOURS_READ);
    const remarkable = others.filter((other) => other.#stoodOut || other.best >= leadingFrom(norms));
    const company = { accounts: others.length, remarkable: remarkable.length };
    const { wins, suspect } = judge(this.record, norms, isBadCompany(company));
    this.record = wins;
    this.#stoodOut = hasStoodOut(wins);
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
