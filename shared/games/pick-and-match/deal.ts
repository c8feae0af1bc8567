import type { Random } from "../../contract/random.ts";
import type { Position } from "../../contract/rules.ts";
import { blocks } from "./geometry.ts";
import type { Spot } from "./geometry.ts";
import { layOutSpots } from "./layout.ts";
import { arrange, numbered } from "./position.ts";
import { MATCH_SIZE } from "./rules.ts";
import type { Kind, PickAndMatch, PickAndMatchConfig } from "./rules.ts";

const COLORS = ["red", "blue", "green", "yellow", "purple", "pink"];
const SHAPES = ["circle", "square", "triangle", "star", "diamond", "heart"];
export const KINDS: readonly Kind[] = COLORS.flatMap((color) => SHAPES.map((shape) => ({ color, shape })));

/**
 * A random order in which the spots can be cleared, digging down to one spot after another. Clearing
 * evenly from the top would put a triple in reach at every turn, and leave nothing to think about.
 */
function clearingOrder(spots: readonly Spot[], random: Random): Spot[] {
  const shuffled = random.shuffled(spots);
  const order = new Set<Spot>();
  function digOut(spot: Spot): void {
    if (order.has(spot)) return;
    for (const other of shuffled) if (blocks(other, spot)) digOut(other);
    order.add(spot);
  }
  shuffled.forEach(digOut);
  return [...order];
}

/** A random order of picks, as kinds, that keeps the tray as full as `slots` places allow. */
function pickingOrder(kinds: readonly Kind[], slots: number, random: Random): Kind[] {
  const unopened = [...kinds];
  const open: { kind: Kind; held: number }[] = [];
  const order: Kind[] = [];
  let held = 0;
  while (unopened.length + open.length > 0) {
    const fullest = Math.max(0, ...open.map((group) => group.held));
    // A pick is safe if some triple can still be finished after it.
    const roomToSpare = held + 1 + MATCH_SIZE - Math.max(fullest, 1) <= slots;
    const choices = open.filter((group) => roomToSpare || group.held === fullest);
    const opens = unopened.length > 0 && (open.length === 0 || roomToSpare);
    const group = opens ? { kind: unopened.pop()!, held: 0 } : choices[random.int(choices.length)]!;
    if (opens) open.push(group);
    order.push(group.kind);
    held++;
    if (++group.held === MATCH_SIZE) {
      open.splice(open.indexOf(group), 1);
      held -= MATCH_SIZE;
    }
  }
  return order;
}

/**
 * With only three of each kind, a plain shuffle of a large board can hardly ever be won. So the kinds
 * are dealt along one random way of clearing it.
 */
export function deal(config: PickAndMatchConfig, random: Random): Position<PickAndMatch> {
  const spots = clearingOrder(layOutSpots(config, random), random);
  const slots = Math.min(config.scatter, config.trayCapacity);
  const kinds = pickingOrder(random.shuffled(KINDS).slice(0, config.kinds), slots, random);
  const items = spots.map(({ row, col, layer }, index) => {
    const { color, shape } = kinds[index]!;
    return { color, shape, row, col, layer };
  });
  return arrange(config, numbered(items));
}
