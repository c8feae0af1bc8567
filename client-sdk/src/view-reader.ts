import type { GameTypes, Rules } from "../../shared/contract/rules.ts";

type JsonMap = ReadonlyMap<string, string>;

/** Turns a play room's state into views. Whatever has not changed keeps its identity, and is not parsed again. */
export function viewReader<T extends GameTypes>(rules: Rules<T>): (state: object) => T["view"] {
  const readers = Object.entries(rules.fields).map(
    ([name, kind]) => [name, kind === "whole" ? wholeReader() : listReader()] as const,
  );
  return (state) => {
    const view: Record<string, unknown> = {};
    for (const [name, read] of readers) view[name] = read(Reflect.get(state, name) as never);
    return view;
  };
}

function wholeReader(): (json: string) => unknown {
  let known: string;
  let value: unknown;
  return (json) => (json === known ? value : (value = JSON.parse((known = json))));
}

function listReader(): (map: JsonMap) => unknown[] {
  let known = new Map<string, unknown>();
  return (map) => {
    const before = known;
    known = new Map();
    for (const id of [...map.keys()].sort()) {
      const json = map.get(id)!;
      known.set(json, before.get(json) ?? JSON.parse(json));
    }
    return [...known.values()];
  };
}
