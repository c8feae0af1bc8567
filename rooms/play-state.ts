import { schema, t } from "@colyseus/schema";
import type { MapSchema, Schema } from "@colyseus/schema";
import type { PlayStateFields } from "../shared/protocol/room.ts";
import type { FieldKind, Position, Rules } from "../shared/rules.ts";

export type PlayState = Schema & PlayStateFields & Record<string, unknown>;

interface Identified {
  readonly id: string;
}

/** A game's Schema state, and the only way by which a position gets into it. */
export interface PlayStateFormat {
  create(): PlayState;
  /** Writes the allow-listed fields that differ from the position `shown` before. */
  show(state: PlayState, position: Position, shown: Position | null): void;
}

export function playStateFormat(rules: Rules): PlayStateFormat {
  const own = {
    seq: t.uint16(),
    events: t.string(),
    canUndo: t.boolean(),
    score: t.number(),
    startedAt: t.float64(),
    deadline: t.float64(),
    result: t.string(),
  } satisfies Record<keyof PlayStateFields, unknown>;
  const fields = Object.entries(rules.fields).map(([name, kind]: [string, FieldKind]) => ({ name, kind }));
  const clash = fields.find(({ name }) => name in own || name === "secret");
  if (clash) throw new Error(`The view of ${rules.name} has a field with the reserved name "${clash.name}".`);

  const view = fields.map(
    ({ name, kind }) => [name, kind === "whole" ? t.string() : t.map("string")] as const,
  );
  const State = schema({ ...own, ...Object.fromEntries(view) }, "PlayState");
  // Called directly, because assigning to an accessor by a computed name leaves V8's fast path.
  const writers = fields.map(({ name, kind }) => {
    const { set } = Object.getOwnPropertyDescriptor(State.prototype, name)!;
    return { name, kind, set: set! };
  });
  return {
    create: () => new State() as unknown as PlayState,
    show(state, position, shown) {
      for (const { name, kind, set } of writers) {
        const value = fieldOf(position, name);
        const before = shown && fieldOf(shown, name);
        if (shown !== null && value === before) continue;
        if (kind === "whole") set.call(state, JSON.stringify(value));
        else
          showById(state[name] as MapSchema<string>, value as Identified[], (before ?? []) as Identified[]);
      }
    },
  };
}

function fieldOf(position: Position, name: string): unknown {
  return (position as Record<string, unknown>)[name];
}

function showById(map: MapSchema<string>, items: readonly Identified[], before: readonly Identified[]): void {
  const gone = new Map(before.map((item) => [item.id, item]));
  for (const item of items) {
    if (gone.get(item.id) !== item) map.set(item.id, JSON.stringify(item));
    gone.delete(item.id);
  }
  for (const id of gone.keys()) map.delete(id);
}
