import type { Random } from "../../contract/random.ts";
import type { Position } from "../../contract/rules.ts";
import { blockersOfEach } from "./geometry.ts";
import type { Spot } from "./geometry.ts";
import { itemCountOf, layOutSpots } from "./layout.ts";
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
export function clearingOrder<Place extends Spot>(spots: readonly Place[], random: Random): Place[] {
  const shuffled = random.shuffled(spots);
  const blockers = blockersOfEach(shuffled);
  const cleared = shuffled.map(() => false);
  const order: Place[] = [];
  function digOut(place: number): void {
    if (cleared[place]) return;
    cleared[place] = true;
    for (const blocker of blockers[place]!) digOut(blocker);
    order.push(shuffled[place]!);
  }
  for (const place of shuffled.keys()) digOut(place);
  return order;
}

/** The kind of each triple. Kinds that repeat are as nearly equal in number as they can be. */
function triplesOf(config: PickAndMatchConfig, random: Random): Kind[] {
  const kinds = random.shuffled(KINDS).slice(0, config.kinds);
  const length = itemCountOf(config) / MATCH_SIZE;
  if (length === kinds.length) return kinds;
  return random.shuffled(Array.from({ length }, (_, triple) => kinds[triple % kinds.length]!));
}

/** A triple of which the tray holds a part. */
interface OpenTriple {
  readonly kind: Kind;
  readonly held: number;
}

/**
 * A random order of picks, as kinds, that keeps the tray as full as `slots` places allow. Two open triples
 * of one kind match sooner than is planned here, which only leaves the tray emptier.
 */
export function pickingOrder(
  triples: readonly Kind[],
  slots: number,
  random: Random,
  inTray: readonly OpenTriple[] = [],
): Kind[] {
  const unopened = [...triples];
  const open = inTray.map((group) => ({ ...group }));
  const order: Kind[] = [];
  let held = open.reduce((sum, group) => sum + group.held, 0);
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
  const kinds = pickingOrder(triplesOf(config, random), slots, random);
  const items = spots.map(({ row, col, layer }, index) => {
    const { color, shape } = kinds[index]!;
    return { color, shape, row, col, layer };
  });
  return arrange(config, numbered(items));
}
