import type { GameTypes, Rules } from "../../shared/rules.ts";

interface JsonMap {
  entries(): Iterable<[string, string]>;
}

/** Turns a play room's state into views. Whatever has not changed keeps its identity, and is not parsed again. */
export function viewReader<T extends GameTypes>(rules: Rules<T>): (state: object) => T["view"] {
  let known = new Map<string, unknown>();
  return (state) => {
    const before = known;
    known = new Map();
    function parse(json: string): unknown {
      const value: unknown = before.get(json) ?? JSON.parse(json);
      known.set(json, value);
      return value;
    }
    const fields = Object.entries(rules.fields).map(([name, kind]) => {
      const field: unknown = Reflect.get(state, name);
      if (kind === "whole") return [name, parse(field as string)];
      const items = [...((field as JsonMap | undefined)?.entries() ?? [])].sort(([a], [b]) =>
        a < b ? -1 : 1,
      );
      return [name, items.map(([, json]) => parse(json))];
    });
    return Object.fromEntries(fields) as T["view"];
  };
}
