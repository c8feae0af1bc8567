import { expect, test } from "@jest/globals";
import { seededRandom } from "../../../shared/contract/random.ts";
import { ballSort } from "../../../shared/games/ball-sort/game.ts";
import { positionOf } from "../../../shared/games/ball-sort/rules.ts";
import { afterMove, isSorted, moveFault, rackKey } from "../../../shared/games/ball-sort/tubes.ts";

function movesOf(rack) {
  const places = [...rack.tubes.keys()];
  return places.flatMap((from) =>
    places.filter((to) => moveFault(rack, from, to) === null).map((to) => ({ type: "move", from, to })),
  );
}

/** As the first version of the rules defined it, with its bound on the search. */
function isPlainlyStuck(start) {
  const racks = new Map([[rackKey(start.tubes), start]]);
  let work = 0;
  for (const rack of racks.values()) {
    if (isSorted(rack)) return false;
    for (const { from, to } of movesOf(rack)) {
      const source = rack.tubes[from];
      work += rack.tubes.length ** 2;
      if (work > 16_384 || (source.length > 1 && source.at(-1) !== source.at(-2))) return false;
      const tubes = afterMove(rack.tubes, from, to);
      racks.set(rackKey(tubes), { ...rack, tubes });
    }
  }
  return work > 0;
}

test.each([false, true])(
  "in random play, stuck and the moves are as plainly defined (hidden: %s)",
  (hidden) => {
    const random = seededRandom("17".repeat(32));
    const seen = { entered: 0, stayed: 0 };
    for (let round = 0; round < 400; round++) {
      const [capacity, filled] = [2 + random.int(5), 2 + random.int(random.int(4) === 0 ? 28 : 8)];
      const colors = 1 + random.int(filled);
      const balls = Array.from({ length: filled * capacity }, (_, ball) => `c${(ball % filled) % colors}`);
      const tubes = Array.from({ length: filled + 1 + random.int(2) }, () => []);
      for (const ball of random.shuffled(balls))
        random.shuffled(tubes.filter((tube) => tube.length < capacity))[0].push(ball);
      let position = positionOf({ tubes, capacity, hidden, skipPureTubeToEmpty: !hidden && round % 2 === 0 });
      for (let moves = 0; moves < 30 && ballSort.outcome(position) === null; moves++) {
        const legal = movesOf(position);
        expect(ballSort.legalActions(position)).toEqual(legal);
        const { position: next, events } = ballSort.reduce(position, legal[random.int(legal.length)]);
        expect(next.stuck).toBe(events.every(({ type }) => type !== "revealed") && isPlainlyStuck(next));
        if (next.stuck) seen[position.stuck ? "stayed" : "entered"]++;
        position = next;
      }
    }
    expect(Math.min(seen.entered, seen.stayed)).toBeGreaterThan(20);
  },
);
