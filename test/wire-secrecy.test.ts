import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { ActReader } from "../rooms/act-reader.ts";
import { playStateFormat } from "../rooms/colyseus/play-state.ts";
import { LiveSession } from "../rooms/live-session.ts";
import { seededRandom } from "../shared/contract/random.ts";
import { BUILT_IN_GAMES } from "../shared/games/registry.ts";
import { beginSession } from "../shared/session/session.ts";
import { PROBES } from "./games/probes.ts";

const TERMS = { practice: false, timeLimitMs: null, par: null };

/** A session whose log stores each action a moment after it is accepted. */
function liveAt(game, position) {
  const writer = {
    append: (seq) => queueMicrotask(() => live.referee.onStored(seq)),
    release() {},
  };
  const session = {
    game,
    terms: TERMS,
    startedAt: 0,
    matchId: null,
    log: [],
    writer,
    elapsed: () => 0,
    settle: async () => ({ score: 0 }),
  };
  const live = new LiveSession({
    session,
    state: beginSession(game, TERMS, position),
    codec: { format: playStateFormat(game), reader: new ActReader(game) },
    onClosed: (error) => expect(error).toBeUndefined(),
  });
  return live;
}

/** Every byte and message that a room sends for a position and a list of attempts, and every reply over HTTP. */
async function wireOf(game, position, actions) {
  const [inRoom, overHttp] = [liveAt(game, position), liveAt(game, position)];
  const room = [];
  const client = { send: (...message) => room.push(message) };
  const socket = { send: (frame) => room.push(Uint8Array.from(frame)) };
  room.push(inRoom.codec.format.handshake, inRoom.referee.connect(socket));
  const http = [JSON.stringify(await overHttp.play(1, []))];
  for (const action of actions) {
    const seq = inRoom.referee.acceptedSeq + 1;
    inRoom.referee.act(client, JSON.stringify({ seq, action }));
    http.push(JSON.stringify(await overHttp.play(seq, [action])));
  }
  for (const live of [inRoom, overHttp]) live.close();
  return { room, http };
}

/** Each game that can hide pieces, with its first preset that does. */
const hiding = BUILT_IN_GAMES.flatMap((game) => {
  const hides = ({ config }) => game.deal(config, seededRandom("00".repeat(32))).secret !== null;
  const preset = Object.values(game.presets).find(hides);
  return preset ? [{ name: game.name, game, config: preset.config }] : [];
});

/** Some moves into a game, where not every move reveals a piece. */
function afterSomeMoves(game, start, random) {
  let position = start;
  for (let left = random.int(12); left > 0; left--) {
    const next = game.reduce(position, random.shuffled(game.legalActions(position))[0]).position;
    if (game.outcome(next) === null) position = next;
  }
  return position;
}

test.each(hiding)(
  "$name: positions that differ only in hidden pieces give the same bytes and refusals",
  async ({ game, config }) => {
    const probe = PROBES[game.name];
    let revealsThatDiffered = 0;
    await fc.assert(
      fc.asyncProperty(fc.nat(), async (seed) => {
        const random = seededRandom(seed.toString(16).padStart(64, "0"));
        const start = afterSomeMoves(game, game.deal(config, random), random);
        const twin = probe.shuffleHidden(start, random);

        const actions = [];
        let position = start;
        for (let turn = 0; turn < 3 && game.outcome(position) === null; turn++) {
          const tried = random
            .shuffled(probe.actions(position))
            .map((action) => ({ action, step: game.reduce(position, action) }));
          actions.push(
            ...tried
              .filter(({ step }) => !step.ok)
              .slice(0, 30)
              .map(({ action }) => action),
          );
          const quiet = tried.find(({ step }) => step.ok && !step.revealed);
          if (quiet) actions.push(quiet.action);
          position = quiet?.step.position ?? position;
        }
        expect(await wireOf(game, twin, actions)).toEqual(await wireOf(game, start, actions));

        // The comparison can tell them apart once a piece is rightly revealed.
        const reveal = game.legalActions(position).find((action) => game.reduce(position, action).revealed);
        const [one, other] = await Promise.all(
          [start, twin].map((each) => wireOf(game, each, reveal ? [...actions, reveal] : actions)),
        );
        const differ = (way) => JSON.stringify(one[way]) !== JSON.stringify(other[way]);
        if (differ("room") && differ("http")) revealsThatDiffered++;
      }),
      { seed: 1, numRuns: 20 },
    );
    expect(revealsThatDiffered).toBeGreaterThan(0);
  },
);
