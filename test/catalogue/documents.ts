import { Operator } from "fairdeal-client/operator";
import { OPERATOR_KEY } from "../harness/server.ts";

/** Small, so that it is measured and dealt quickly. */
export const TINY = { config: { colorCount: 4, capacity: 3 }, rankedSeconds: 120 };

const COLOURS = "red blue green yellow purple orange pink cyan".split(" ");

/** A different Ball Sort level for each number. */
export function level(number: number) {
  const [a, b] = [COLOURS[number % COLOURS.length], `colour ${number}`];
  return { capacity: 3, tubes: [[a, b, a], [b, a, b], [], []] };
}

export const UNWINNABLE = {
  capacity: 2,
  tubes: [
    ["red", "blue"],
    ["blue", "red"],
  ],
};

export function ballSort(entry: object) {
  return { games: { "ball-sort": entry } };
}

export function operatorOf({ url }: { url: string }) {
  return new Operator(url, OPERATOR_KEY);
}
