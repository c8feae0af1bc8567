// The entry `fairdeal-client/replay`. It is apart because dealing and signatures would double the main bundle.
import { ed25519 } from "@noble/curves/ed25519.js";
import { base64url } from "jose";
import type { Game } from "../../shared/contract/game.ts";
import type { GameTypes } from "../../shared/contract/rules.ts";
import { BUILT_IN_GAMES } from "../../shared/games/registry.ts";
import type { Fault } from "../../shared/replay/fault.ts";
import type { Replay } from "../../shared/replay/format.ts";
import { readReplay } from "../../shared/replay/read.ts";
import type { SignatureCheck } from "../../shared/replay/receipt.ts";
import { stepsOf } from "../../shared/replay/steps.ts";
import type { ReplayStep } from "../../shared/replay/steps.ts";
import { verify } from "../../shared/replay/verify.ts";
import type { Pins, Verdict } from "../../shared/replay/verify.ts";

export type { Fault, FaultCode } from "../../shared/replay/fault.ts";
export type { ReceiptClaims } from "../../shared/replay/receipt.ts";
export type { Replay, ReplayStep, Verdict };

export interface ReplayOptions {
  /** Games of your own. */
  readonly games?: readonly Game[];
}

export interface VerifyOptions extends ReplayOptions, Pins {}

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
  const played = stepsOf<T>(read.replay, gamesOf(options));
  return played.ok ? { ...played, replay: read.replay } : played;
}

function gamesOf({ games = [] }: ReplayOptions): Game[] {
  return [...games, ...BUILT_IN_GAMES];
}
