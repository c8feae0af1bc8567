import type { GameTypes, Rules } from "../../shared/contract/rules.ts";
import type { PlayStateFields } from "../../shared/protocol/room.ts";
import type { Update } from "./channel.ts";

type JsonMap = ReadonlyMap<string, string>;

/** Turns a play room's states into plain data. */
export function playReader(rules: Rules): (state: PlayStateFields) => Update {
  const readView = viewReader(rules);
  return (state) => ({
    seq: state.seq,
    view: readView(state) as Update["view"],
    canUndo: state.canUndo,
    score: state.score,
    deadline: state.deadline || null,
    boostersUsed: JSON.parse(state.boostersUsed) as Update["boostersUsed"],
    events: JSON.parse(state.events) as Update["events"],
    result: state.result ? (JSON.parse(state.result) as Update["result"]) : null,
  });
}

/** Whatever has not changed keeps its identity, and is not parsed again. */
function viewReader<T extends GameTypes>(rules: Rules<T>): (state: object) => T["view"] {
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
