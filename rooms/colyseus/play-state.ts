import { Encoder, Reflection, schema, t } from "@colyseus/schema";
import type { Rules } from "../../shared/contract/rules.ts";
import type { PlayStateFields } from "../../shared/protocol/room.ts";

/** In wire order. The view's fields follow. */
const OWN_FIELDS = {
  seq: t.uint16(),
  events: t.string(),
  canUndo: t.boolean(),
  score: t.number(),
  startedAt: t.float64(),
  deadline: t.float64(),
  result: t.string(),
  boostersUsed: t.string(),
} satisfies Record<keyof PlayStateFields, unknown>;

export const OWN_INDEX = Object.fromEntries(
  Object.keys(OWN_FIELDS).map((name, index) => [name, index]),
) as Record<keyof PlayStateFields, number>;

export interface ViewField {
  readonly name: string;
  /** Its place in the Schema. */
  readonly index: number;
}

/** The Schema of a game's play rooms. Its lists of fields are the only way for a position to reach a client. */
export interface PlayStateFormat {
  readonly handshake: Uint8Array;
  readonly whole: readonly ViewField[];
  readonly byId: readonly ViewField[];
}

export function playStateFormat(rules: Rules): PlayStateFormat {
  const first = Object.keys(OWN_FIELDS).length;
  const fields = Object.entries(rules.fields).map(([name, kind], place) => ({
    name,
    kind,
    index: first + place,
  }));
  const clash = fields.find(({ name }) => name in OWN_FIELDS || name === "secret");
  if (clash) throw new Error(`The view of ${rules.name} has a field with the reserved name "${clash.name}".`);

  const view = fields.map(
    ({ name, kind }) => [name, kind === "whole" ? t.string() : t.map("string")] as const,
  );
  const State = schema({ ...OWN_FIELDS, ...Object.fromEntries(view) }, "PlayState");
  return {
    handshake: Reflection.encode(new Encoder(new State())),
    whole: fields.filter(({ kind }) => kind === "whole"),
    byId: fields.filter(({ kind }) => kind === "byId"),
  };
}
