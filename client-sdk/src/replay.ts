// The entry `fairdeal-client/replay`. It is apart because dealing and signatures would double the main bundle.
import { ed25519 } from "@noble/curves/ed25519.js";
import { base64url } from "jose";
import type { Game } from "../../shared/contract/game.ts";
import { viewOf } from "../../shared/contract/rules.ts";
import type { GameTypes } from "../../shared/contract/rules.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import type { Fault } from "../../shared/replay/fault.ts";
import type { Replay } from "../../shared/replay/format.ts";
import { playBack } from "../../shared/replay/play-back.ts";
import { readReplay } from "../../shared/replay/read.ts";
import type { SignatureCheck } from "../../shared/replay/receipt.ts";
import { verify } from "../../shared/replay/verify.ts";
import type { Pins, Verdict } from "../../shared/replay/verify.ts";
import { scoreOf } from "../../shared/session/session.ts";
import type { SessionAction, SessionEvent, SessionState } from "../../shared/session/session.ts";

export type { Fault, FaultCode } from "../../shared/replay/fault.ts";
export type { ReceiptClaims } from "../../shared/replay/receipt.ts";
export type { Replay, Verdict };

export interface ReplayOptions {
  /** Games of your own. */
  readonly games?: readonly Game[];
}

export interface VerifyOptions extends ReplayOptions, Pins {}

/** The table as the player saw it after one action. */
export interface ReplayStep<T extends GameTypes = GameTypes> {
  /** Null in the first step, which is the deal. */
  readonly action: SessionAction<T> | null;
  readonly events: readonly SessionEvent<T>[];
  readonly view: T["view"];
  /** Milliseconds on the session's clock. */
  readonly at: number;
  readonly score: number;
}

export type Playback<T extends GameTypes = GameTypes> =
  | { readonly ok: true; readonly replay: Replay; readonly steps: readonly ReplayStep<T>[] }
  | Fault;

/** Not Web Crypto, which a page served over plain HTTP lacks. */
const signatureHolds: SignatureCheck = (signature, message, { x }) =>
  ed25519.verify(signature, message, base64url.decode(x), { zip215: false });

/** Deals a replay again, replays it, and checks commitment, result and receipt. It takes text or parsed JSON. */
export async function verifyReplay(input: unknown, options: VerifyOptions = {}): Promise<Verdict> {
  return verify(input, gamesOf(options), signatureHolds, options);
}

/** Every step of a replay, for a scrubber. It needs no receipt, so it also shows a held or void result. */
export function replaySteps<T extends GameTypes = GameTypes>(
  input: unknown,
  options: ReplayOptions = {},
): Playback<T> {
  const read = readReplay(input);
  if (!read.ok) return read;
  const taken: (Pick<ReplayStep, "action" | "events"> & { state: SessionState })[] = [];
  const played = playBack(read.replay, gamesOf(options), (action, { events, state }) => {
    taken.push({ action, events, state });
  });
  if (!played.ok) return played;
  const { game, terms, first } = played;
  const steps = [{ action: null, events: [], state: first }, ...taken].map(({ state, ...step }) => ({
    ...step,
    view: viewOf(game, state.position),
    at: state.at,
    score: scoreOf(game, terms, state),
  }));
  return { ok: true, replay: read.replay, steps };
}

function gamesOf({ games = [] }: ReplayOptions): Game[] {
  return [...games, ...BUILT_IN_GAMES];
}
