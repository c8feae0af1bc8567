import { expect, test } from "@jest/globals";
import { verifyReplay } from "fairdeal-client/replay";
import { viewOf, withoutSecret } from "../../../shared/contract/rules.ts";
import { ballSort } from "../../../shared/games/ball-sort/game.ts";
import { readLevel } from "../../../shared/levels/read-level.ts";
import { win } from "../../harness/play.ts";
import { startServer } from "../../harness/server.ts";
import { move } from "./diagram.ts";

/** A word for each tube, bottom first. */
function dealt(diagram, capacity) {
  const tubes = diagram.split(" ").map((word) => [...word.replace("-", "")]);
  return readLevel(ballSort, { capacity, tubes, hidden: true }).position;
}
const seen = ({ tubes }) => tubes.map((tube) => tube.map((ball) => ball ?? "?").join("") || "-").join(" ");

test("a ball is hidden until it has been on top, and then stays in sight", () => {
  const start = dealt("rbb brr -", 3);
  expect(seen(start)).toBe("??b ??r -");
  const step = ballSort.reduce(start, move(0, 2));
  expect(step).toMatchObject({
    revealed: true,
    events: [{ type: "moved" }, { type: "revealed", tube: 0, color: "b" }],
  });
  expect(seen(ballSort.reduce(step.position, move(2, 0)).position)).toBe("?bb ??r -");
});

test("a full tube of one colour turns face up, as dealt or as filled", () => {
  expect(seen(dealt("rrr bb b", 3))).toBe("rrr ?b b");
  const { position, events } = ballSort.reduce(dealt("rrr bb b", 3), move(2, 1));
  expect(seen(position)).toBe("rrr bbb -");
  expect(events.at(-1)).toEqual({ type: "completed", tube: 1, color: "b" });
  expect(ballSort.outcome(position).outcome).toBe("won");
});

test("a tube that only looks complete stays hidden, and filling it cannot be undone in ranked play", () => {
  const step = ballSort.reduce(dealt("rb b brr", 3), move(1, 0));
  expect([seen(step.position), step.revealed, step.events.length]).toEqual(["?bb - ??r", true, 1]);
});

test("neither a refusal nor the progress tells that a tube holds one colour", () => {
  const start = dealt("bb rr b r -", 3);
  expect(ballSort.reduce(start, move(0, 4)).ok).toBe(true);
  expect(ballSort.progress(start)).toBe(0);
});

test("a prediction neither moves a ball that it cannot name nor calls the game lost", () => {
  const guess = ballSort.reduce(
    withoutSecret(viewOf(ballSort, dealt("rbr b brg gg", 3))),
    move(2, 3),
  ).position;
  expect(seen(guess)).toBe("??r b ?? ?gg");
  expect(ballSort.reduce(guess, move(2, 1)).code).toBe("move.face_down");
  expect(ballSort.outcome(guess)).toBeNull();
});

test("a config that says `hidden: false` is the one that does not say it", () => {
  expect(ballSort.configSchema.parse({ hidden: false })).toStrictEqual(ballSort.presets.classic.config);
  expect(ballSort.configSchema.parse({ hidden: true }).skipPureTubeToEmpty).toBe(false);
});

test("the hidden preset is played ranked with no par, and its replay verifies", async () => {
  const server = await startServer({ poolSize: 1 });
  try {
    const client = await server.connect();
    const session = await client.play("ball-sort", { mode: "ranked", preset: "hidden" });
    expect(session.info).toMatchObject({ proven: true, par: null });
    expect(session.view.tubes.flat()).toContain(null);
    expect((await win(server, session)).outcome).toBe("won");
    expect((await verifyReplay(await client.proof.replay(session.id))).ok).toBe(true);
  } finally {
    await server.stop();
  }
});
