// Runs the conformance kit on Pairs: node check.ts
import { test } from "node:test";
import { conformanceChecks } from "fairdeal/conformance";
import type { Probe } from "fairdeal/conformance";
import { pairs } from "./game.ts";
import type { Pairs } from "./rules.ts";
import { solver } from "./solver.ts";

const probe: Probe<Pairs> = {
  pieces: ({ secret }) => secret!,
  actions: ({ faces }) => [-1, ...faces.keys(), faces.length].map((card) => ({ type: "flip", card })),
  shuffleHidden(position, random) {
    const { faces, secret } = position;
    const unseen = random.shuffled(secret!.filter((_, card) => faces[card] === null));
    return { ...position, secret: faces.map((face) => face ?? unseen.pop()!) };
  },
  levels: [{ pairCards: ["A", "B", "B", "A"] }],
};

for (const { name, run } of conformanceChecks({ game: pairs, probe, solver })) test(name, run);
