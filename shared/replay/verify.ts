import type { Game } from "../contract/game.ts";
import { commitmentTo } from "../session/commitment.ts";
import { committedSeed } from "../session/deal.ts";
import { scoreOf } from "../session/session.ts";
import { starsOf } from "../session/stars.ts";
import { fault, firstDifference, quoted } from "./fault.ts";
import type { Fault } from "./fault.ts";
import type { Replay } from "./format.ts";
import { playBack } from "./play-back.ts";
import { readReplay } from "./read.ts";
import { checkReceipt } from "./receipt.ts";
import type { CheckedReceipt, SignatureCheck } from "./receipt.ts";

/** What the caller knows from elsewhere. A replay carries its own key, so anyone can sign one. */
export interface Pins {
  /** The ids of the keys to trust. Without them, any key passes, and the verdict names it. */
  readonly keyIds?: readonly string[] | undefined;
  /** The commitment that the player was given at the start. */
  readonly commitment?: string | null | undefined;
}

export type Verdict = (CheckedReceipt & { readonly replay: Replay }) | Fault;

/** Checks a replay, given as its text or as parsed JSON. The most telling reason is looked for first. */
export function verify(
  input: unknown,
  games: readonly Game[],
  signatureHolds: SignatureCheck,
  pins: Pins,
): Verdict {
  const read = readReplay(input);
  if (!read.ok) return read;
  const { replay } = read;
  const wrong = commitmentFault(replay, pins) ?? resultFault(replay, games);
  if (wrong !== null) return wrong;

  const { receipt, key, ...content } = replay;
  if (receipt === null || key === null) {
    const { status } = replay.result;
    const lack = receipt === null ? "receipt" : "key";
    const cause = status === "accepted" ? `it has no ${lack}` : `the result is ${status}`;
    return fault("receipt.missing", `The game replays as stated, but nobody vouches for it: ${cause}.`);
  }
  const checked = checkReceipt(receipt, key, content, signatureHolds);
  if (!checked.ok) return checked;
  if (pins.keyIds !== undefined && !pins.keyIds.includes(checked.keyId)) {
    return fault(
      "receipt.unexpected_key",
      `It was signed by key ${checked.keyId}, which is not a pinned one.`,
    );
  }
  return { ...checked, replay };
}

function commitmentFault({ deal, seed, commitment }: Replay, pins: Pins): Fault | null {
  const committed = committedSeed(deal, seed);
  if (commitment !== (committed === undefined ? null : commitmentTo(committed))) {
    return fault("replay.commitment_mismatch", "Its seed is not the one that its commitment names.");
  }
  if (pins.commitment !== undefined && pins.commitment !== commitment) {
    return fault("replay.commitment_mismatch", "Its commitment is not the one given at the start.");
  }
  return null;
}

function resultFault(replay: Replay, games: readonly Game[]): Fault | null {
  const played = playBack(replay, games);
  if (!played.ok) return played;
  const { game, terms, last } = played;
  if (last.ending === null) return fault("replay.result_mismatch", "Its actions do not finish the game.");
  const { moves, undos, at: elapsedMs } = last;
  const { outcome, reason } = last.ending;
  const score = scoreOf(game, terms, last);
  const actual = {
    outcome,
    reason,
    moves,
    undos,
    elapsedMs,
    score,
    stars: replay.starThresholds && starsOf(replay.starThresholds, last, score, replay.offline),
    "aids.boosters": last.boosters,
  };
  const stated = { ...replay.result, "aids.boosters": replay.result.aids?.boosters ?? {} };
  const name = firstDifference(actual, stated);
  if (name === undefined) return null;
  const message = `result.${name} is ${quoted(stated[name])}, but replaying gives ${quoted(actual[name])}.`;
  return fault("replay.result_mismatch", message);
}
