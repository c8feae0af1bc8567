import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { ActReader } from "../rooms/act-reader.ts";
import { playStateFormat } from "../rooms/play-state.ts";
import { Referee } from "../rooms/referee.ts";
import { seededRandom } from "../shared/contract/random.ts";
import { BUILT_IN_GAMES } from "../shared/games/registry.ts";
import { beginSession } from "../shared/session/session.ts";
import { PROBES } from "./games/probes.ts";

const TERMS = { practice: false, timeLimitMs: null, par: null };

/** Every byte and message that a room sends for a position and a list of attempts. */
function wireOf(game, position, actions) {
  const sent = [];
  const client = { send: (...message) => sent.push(message) };
  const socket = { send: (frame) => sent.push(frame.slice()) };
  let appended = 0;
  const writer = { append: (seq) => (appended = seq) };
  const session = {
    game,
    terms: TERMS,
    startedAt: 0,
    matchId: null,
    log: [],
    writer,
    elapsed: () => 0,
    settle: () => new Promise(() => {}),
  };
  const venue = {
    interrupted: (_, error) => {
      throw error;
    },
  };
  const kit = { format: playStateFormat(game), reader: new ActReader(game) };
  const referee = new Referee(session, beginSession(game, TERMS, position), kit, venue);
  sent.push(kit.format.handshake, referee.connect(socket).slice());
  for (const action of actions) {
    referee.act(client, JSON.stringify({ seq: appended + 1, action }));
    if (appended > referee.stored.seq) referee.onStored(appended);
  }
  return sent;
}

const hiding = BUILT_IN_GAMES.filter(({ name }) => PROBES[name].shuffleHidden);

test.each(hiding)(
  "$name: positions that differ only in hidden pieces give the same bytes and refusals",
  async (game) => {
    const probe = PROBES[game.name];
    let revealsThatDiffered = 0;
    await fc.assert(
      fc.property(fc.nat(), (seed) => {
        const random = seededRandom(seed.toString(16).padStart(64, "0"));
        const start = game.deal(game.presets[game.defaultPreset].config, random);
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
        expect(wireOf(game, twin, actions)).toEqual(wireOf(game, start, actions));

        // The comparison can tell them apart once a piece is rightly revealed.
        const reveal = game.legalActions(position).find((action) => game.reduce(position, action).revealed);
        const [one, other] = [start, twin].map((each) =>
          JSON.stringify(wireOf(game, each, [...actions, reveal])),
        );
        if (one !== other) revealsThatDiffered++;
      }),
      { seed: 1, numRuns: 20 },
    );
    expect(revealsThatDiffered).toBeGreaterThan(0);
  },
);
