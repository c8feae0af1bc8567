import type { Probe } from "../../../shared/conformance/index.ts";
import { faceUp, mayBeComplete, uncovered } from "../../../shared/games/ball-sort/hidden.ts";
import type { BallSort } from "../../../shared/games/ball-sort/rules.ts";
import { isPure } from "../../../shared/games/ball-sort/tubes.ts";

export const probe: Probe<BallSort> = {
  pieces: (position) => uncovered(position).tubes.flat(),
  shuffleHidden(position, random) {
    const { tubes, secret, capacity } = position;
    const unseen = random.shuffled(
      secret.flatMap((tube, place) => tube.filter((_, height) => tubes[place][height] === null)),
    );
    const dealt = secret.map((tube, place) =>
      tube.map((ball, height) => (tubes[place][height] === null ? unseen.pop() : ball)),
    );
    // A full tube of one colour would have turned face up.
    const isPossible = tubes.every(
      (tube, place) => !mayBeComplete(tube, capacity) || !isPure(faceUp(tube, dealt[place])),
    );
    return isPossible ? { ...position, secret: dealt } : this.shuffleHidden(position, random);
  },
  actions({ tubes }) {
    const places = [-1, ...tubes.keys(), tubes.length];
    return places.flatMap((from) => places.map((to) => ({ type: "move", from, to })));
  },
  counters: ["moves"],
  levels: [
    { capacity: 2, tubes: [["Red", " blue"], ["blue", "red"], [], []] },
    { capacity: 3, hidden: true, tubes: [[..."rrb"], [..."bgr"], [..."ggb"], [], []] },
  ],
};
