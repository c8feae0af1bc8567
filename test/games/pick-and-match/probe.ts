import { readFileSync } from "node:fs";
import type { Probe } from "../../../shared/conformance/index.ts";
import { arrange, kindKey } from "../../../shared/games/pick-and-match/position.ts";
import type { PickAndMatch } from "../../../shared/games/pick-and-match/rules.ts";

const withKinds = (position, secret = position.secret) =>
  position.items.map((item) => ({ ...item, ...secret.find(({ id }) => id === item.id) }));
const inPlay = (position) => [...withKinds(position), ...position.tray];
const names = (item) => [item.id, kindKey(item)];

/** Three layers of sixteen, each lying exactly on the last, so most items are hidden. Each kind appears nine or twelve times. */
const REPEATING = {
  name: "Repeating",
  rows: 4,
  cols: 4,
  levelTime: 0,
  repeatKinds: true,
  items: Array.from({ length: 48 }, (_, index) => ({
    color: ["red", "blue", "green", "pink", "yellow"][Math.floor(((index * 11) % 48) / 3) % 5],
    shape: "star",
    row: index % 4,
    col: (index >> 2) % 4,
    layer: index >> 4,
  })),
};

export const probe: Probe<PickAndMatch> = {
  pieces: (position) => inPlay(position).flatMap(names),
  removed(before, { events }) {
    const ids = events.flatMap((event) => (event.type === "matched" ? event.itemIds : []));
    return inPlay(before)
      .filter(({ id }) => ids.includes(id))
      .flatMap(names);
  },
  // Lays the board out afresh, which also shows that play keeps `blocked` and the secret up to date.
  shuffleHidden(position, random) {
    const secret = random
      .shuffled(position.secret)
      .map((kind, index) => ({ ...kind, id: position.secret[index].id }));
    return {
      ...arrange(position, withKinds(position, secret), position.tray),
      itemCount: position.itemCount,
    };
  },
  actions: ({ items, tray }) =>
    [...items, ...tray, { id: "__proto__" }, { id: "constructor" }].map(({ id }) => ({
      type: "pickItem",
      itemId: id,
    })),
  levels: [JSON.parse(readFileSync("examples/levels/pick-and-match.json", "utf8")), REPEATING],
};
