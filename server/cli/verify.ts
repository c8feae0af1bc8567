import { verify as verifySignature } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { Command } from "commander";
import type { Game } from "../../shared/contract/game.ts";
import { fault } from "../../shared/replay/fault.ts";
import { MAX_REPLAY_CHARACTERS } from "../../shared/replay/read.ts";
import type { SignatureCheck } from "../../shared/replay/receipt.ts";
import { verify } from "../../shared/replay/verify.ts";
import type { Pins, Verdict } from "../../shared/replay/verify.ts";
import { inBatches } from "../platform/pacing/pace.ts";
import { loadAllGames, ownGamesOption } from "./own-games.ts";
import type { OwnGamesFlag } from "./own-games.ts";

interface Flags extends OwnGamesFlag {
  readonly key?: string[];
  readonly commitment?: string;
  readonly json?: boolean;
}

/** Keeps the thread pool reading while this thread replays. */
const FILES_AT_ONCE = 32;

/** Several times as fast as the JavaScript that browsers get. */
const signatureHolds: SignatureCheck = (signature, message, key) =>
  verifySignature(null, message, { key, format: "jwk" }, signature);

export const verifyCommand: Command = new Command("verify")
  .description("check replays offline: the deal, every action, the score and the receipt")
  .argument("<file...>", "replay files, or folders of them")
  .option("--key <id>", "accept only this signing key (repeat it for several)", addKey)
  .option("--commitment <hex>", "the commitment that was given at the start of the game")
  .option("--json", "print one JSON object per file")
  .addOption(ownGamesOption())
  .action(async (paths: string[], flags: Flags) => {
    const games = (await loadAllGames(flags)).map(({ game }) => game);
    const pins: Pins = { keyIds: flags.key, commitment: flags.commitment?.trim().toLowerCase() };
    const files = (await Promise.all(paths.map(filesAt))).flat();
    let failures = 0;
    for (const batch of inBatches(files, FILES_AT_ONCE)) {
      const lines = batch.map(async (file) => {
        const verdict = await verifyFile(file, games, pins);
        if (!verdict.ok) failures++;
        return flags.json ? asJson(file, verdict) : asText(file, verdict);
      });
      console.log((await Promise.all(lines)).join("\n"));
    }
    if (files.length > 1) console.error(`${files.length - failures} of ${files.length} replays hold.`);
    if (failures < files.length && flags.key === undefined) {
      console.error("Anyone can make a key. Pin the server's, from its /.well-known/jwks.json, with --key.");
    }
    if (failures > 0) process.exitCode = 1;
  });

function addKey(id: string, ids: string[] = []): string[] {
  return [...ids, id.trim()];
}

/** A folder's JSON files. Anything else, an empty folder too, is left to be read as a file. */
async function filesAt(path: string): Promise<string[]> {
  const isFolder = (await stat(path).catch(() => null))?.isDirectory();
  const names = isFolder ? (await readdir(path)).filter((name) => /\.json$/i.test(name)) : [];
  return names.length > 0 ? names.sort().map((name) => join(path, name)) : [path];
}

async function verifyFile(file: string, games: readonly Game[], pins: Pins): Promise<Verdict> {
  let problem = "It cannot be read";
  let text: string;
  try {
    const bytes = await buffer(createReadStream(file, { end: MAX_REPLAY_CHARACTERS }));
    if (bytes.length > MAX_REPLAY_CHARACTERS) {
      return fault("replay.too_large", `A replay file has at most ${MAX_REPLAY_CHARACTERS} bytes.`);
    }
    problem = "It is not UTF-8 text; save it as UTF-8";
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    return fault("replay.malformed", `${problem} (${(error as Error).message}).`);
  }
  return verify(text, games, signatureHolds, pins);
}

function asJson(file: string, verdict: Verdict): string {
  const { ok } = verdict;
  return JSON.stringify({
    file,
    ...(verdict.ok ? { ok, keyId: verdict.keyId, claims: verdict.claims } : verdict),
  });
}

function asText(file: string, verdict: Verdict): string {
  let line: string;
  if (verdict.ok) {
    const { game, preset, mode, outcome, score, sub, iss } = verdict.claims;
    const result = `${game} ${preset} ${mode}, ${outcome} with ${score} by player ${sub}`;
    line = `ok ${file}: ${result}; signed by key ${verdict.keyId} as ${iss}`;
  } else {
    line = `FAIL ${file}: ${verdict.message} [${verdict.code}]`;
  }
  // A file's own text must not be able to forge a line or drive the terminal.
  return line.replace(/[\p{Cc}\p{Cf}]/gu, "\uFFFD");
}
