export interface Seeker {
  readonly playerId: string;
  readonly rating: number;
  readonly joinedAt: number;
  readonly lastOpponent: string | null;
}

/** The rating gap that is accepted at once. The stronger player then wins about 64% of duels. */
const FIRST_GAP = 100;
/** So that two players 400 apart, alone in a queue, meet after ten seconds. */
const GAP_PER_SECOND = 30;
/** Time for someone else to turn up, before two players who have just met are paired again. */
const REPEAT_AFTER_MS = 5000;
/** How many free neighbours by rating are tried on each side. It keeps a pass at the cost of its sorts. */
const REACH = 4;

interface Place<S> {
  readonly seeker: S;
  below: Place<S> | undefined;
  above: Place<S> | undefined;
  taken: boolean;
}

/** Whoever has waited longest chooses first, and takes the nearest rating that suits them both. */
export function pairUp<S extends Seeker>(seekers: readonly S[], now: number): [S, S][] {
  const places = seekers
    .toSorted((a, b) => a.rating - b.rating)
    .map((seeker): Place<S> => ({ seeker, below: undefined, above: undefined, taken: false }));
  for (const [index, place] of places.entries()) {
    place.below = places[index - 1];
    place.above = places[index + 1];
  }

  const pairs: [S, S][] = [];
  for (const place of places.sort((a, b) => a.seeker.joinedAt - b.seeker.joinedAt)) {
    if (place.taken) continue;
    const below = nearest(place, "below", now);
    const above = nearest(place, "above", now);
    const rival = below && above && gap(place, above) < gap(place, below) ? above : (below ?? above);
    if (rival === undefined) continue;
    take(place);
    take(rival);
    pairs.push([place.seeker, rival.seeker]);
  }
  return pairs;
}

function nearest<S extends Seeker>(
  from: Place<S>,
  side: "below" | "above",
  now: number,
): Place<S> | undefined {
  let place = from[side];
  for (let tried = 0; place !== undefined && tried < REACH; tried++, place = place[side]) {
    if (suit(from.seeker, place.seeker, now)) return place;
  }
  return undefined;
}

function suit(a: Seeker, b: Seeker, now: number): boolean {
  const repeat = a.lastOpponent === b.playerId || b.lastOpponent === a.playerId;
  if (repeat && now - Math.max(a.joinedAt, b.joinedAt) < REPEAT_AFTER_MS) return false;
  // The mean, so that a long wait ends even among newcomers, who are not handed all of its gap.
  const waitedSeconds = Math.max(0, now - (a.joinedAt + b.joinedAt) / 2) / 1000;
  return Math.abs(a.rating - b.rating) <= FIRST_GAP + GAP_PER_SECOND * waitedSeconds;
}

function gap(a: Place<Seeker>, b: Place<Seeker>): number {
  return Math.abs(a.seeker.rating - b.seeker.rating);
}

function take<S>(place: Place<S>): void {
  place.taken = true;
  if (place.below) place.below.above = place.above;
  if (place.above) place.above.below = place.below;
}

export interface WaitingEntry {
  readonly rating: number;
  readonly createdAt: number;
}

/** Wide, since an asynchronous duel is for when few are online: two newcomers are 324 apart after one duel. */
const FIRST_ENTRY_GAP = 400;
/** An entry that a minute's players have passed over is on a small server, and needs a rival more than an even one. */
const ENTRY_GAP_PER_MINUTE = 50;
const ANY_RATING_AFTER_MINUTES = 15;

/** How far from an asynchronous duel's entry its rival may be rated. Null once any rating will do. */
export function entryGap(createdAt: number, now: number): number | null {
  const minutes = Math.floor(Math.max(0, now - createdAt) / 60_000);
  return minutes < ANY_RATING_AFTER_MINUTES ? FIRST_ENTRY_GAP + ENTRY_GAP_PER_MINUTE * minutes : null;
}

/** The entry that a player takes up: the nearest whose gap admits them, and the oldest among equals. */
export function nearestEntry<E extends WaitingEntry>(
  entries: readonly E[],
  rating: number,
  now: number,
): E | undefined {
  const distance = (entry: E): number => Math.abs(entry.rating - rating);
  return entries
    .filter((entry) => distance(entry) <= (entryGap(entry.createdAt, now) ?? Infinity))
    .sort((a, b) => distance(a) - distance(b) || a.createdAt - b.createdAt)[0];
}
