import { stringify } from "fast-check";
import { seededRandom } from "../contract/random.ts";
import { viewOf } from "../contract/rules.ts";
import type { Position } from "../contract/rules.ts";
import { ensure, ensurePlainJson, ensureSame, isSame, keyOf, throughJson } from "./compare.ts";
import { actionsToTry, forAll, forEachGame, forEachStart, samplePositions, seeds } from "./games.ts";
import type { Property } from "./subject.ts";

/** The session takes these itself, so they would never reach a game. */
const SESSION_ACTIONS = ["undo", "resign", "booster"];
const MUTATION_TURNS = 40;

function isInIdOrder(list: unknown): boolean {
  return (
    Array.isArray(list) &&
    list.every(
      (entry, index) => typeof entry?.id === "string" && (index === 0 || list[index - 1].id < entry.id),
    )
  );
}

export const RULE_PROPERTIES: Readonly<Record<string, Property>> = {
  async "the rules never mutate and never throw"(subject) {
    const { game } = subject;
    await forEachStart(subject, (start, seed) => {
      const random = seededRandom(seed);
      // Plays a game of its own, to print each position before the rules have had a chance to change it.
      let position: Position | undefined = start();
      for (let turn = 0; position !== undefined && turn < MUTATION_TURNS; turn++) {
        const before: Position = position;
        const printed = stringify(before);
        const legal = game.outcome(before) === null ? game.legalActions(before) : [];
        const steps = legal.map((action) => game.reduce(before, action)).filter((step) => step.ok);
        ensure(stringify(before) === printed, "the rules changed a position that they were given", before);
        position = random.shuffled(steps)[0]?.position;
      }
    });
    await forEachGame(subject, (played) => {
      for (const position of samplePositions(played)) {
        const printed = stringify(position);
        for (const action of actionsToTry(subject, position)) game.reduce(position, action);
        ensure(stringify(position) === printed, "reduce changed a position that it was given", position);
      }
    });
  },

  async "pieces are conserved"(subject) {
    const { probe } = subject;
    await forEachGame(subject, ({ turns }) => {
      for (const { before, action, step } of turns) {
        const after = [...probe.pieces(step.position), ...(probe.removed?.(before, step) ?? [])];
        ensureSame(probe.pieces(before).toSorted(), after.sort(), `${keyOf(action)} changed the pieces`);
      }
    });
  },

  async "legalActions is exactly what reduce accepts"(subject) {
    const { game } = subject;
    await forEachGame(subject, (played) => {
      for (const position of samplePositions(played)) {
        const listed = game
          .legalActions(viewOf(game, position))
          .map((action) => keyOf(game.actionSchema.parse(action)));
        const accepted = actionsToTry(subject, position).filter((action) => game.reduce(position, action).ok);
        const fault = "legalActions (first) differs from those of the probe's actions that reduce accepts";
        ensureSame(listed.sort(), [...new Set(accepted.map(keyOf))].sort(), fault);
      }
    });
  },

  async "actions, views and events survive JSON, and actions their schema"(subject) {
    const { game } = subject;
    await forEachGame(subject, (played) => {
      for (const position of samplePositions(played)) ensurePlainJson(viewOf(game, position), "a view");
      for (const { before, action, step } of played.turns) {
        ensure(!SESSION_ACTIONS.includes(action.type), "this action type belongs to the session", action);
        ensurePlainJson(action, "an action");
        ensurePlainJson(step.events, "an event");
        const parsed = game.actionSchema.safeParse(throughJson(action));
        ensure(parsed.success, "the action schema refuses a legal action", action);
        ensureSame(game.actionSchema.parse(parsed.data), parsed.data, "parsing an action again changes it");
        const again = game.reduce(before, parsed.data);
        ensureSame(again.ok && again.position, step.position, "the parsed action does something else");
      }
    });
  },

  async "dealing and replay are deterministic"(subject) {
    const { game } = subject;
    await forEachStart(subject, (start) => ensureSame(start(), start(), "one seed or level gave two deals"));
    await forEachGame(subject, ({ turns }) => {
      for (const { before, action, step } of turns) {
        ensureSame(game.reduce(before, action), step, "one action had two results");
      }
    });
  },

  async "fields lists all of a position but its secret"(subject) {
    const fields = Object.entries(subject.game.fields);
    const expected = [...fields.map(([field]) => field), "secret"].sort();
    await forEachGame(subject, ({ positions }) => {
      for (const position of positions) {
        ensureSame(
          Object.keys(position).sort(),
          expected,
          "a position's keys are not its fields and `secret`",
        );
        for (const [field, kind] of fields) {
          const value: unknown = Reflect.get(position, field);
          ensure(kind !== "byId" || isInIdOrder(value), `${field} is not in code-unit order of id`, value);
        }
      }
    });
  },

  async "what a step leaves unchanged keeps its identity"(subject) {
    await forEachGame(subject, ({ turns }) => {
      for (const { before, action, step } of turns) {
        for (const [field, kind] of Object.entries(subject.game.fields)) {
          const [old, fresh] = [before, step.position].map((position) => Reflect.get(position, field));
          const pairs: unknown[][] = [[old, fresh]];
          if (kind === "byId") {
            const oldById = new Map(old.map((entry: { id: string }) => [entry.id, entry]));
            for (const entry of fresh) pairs.push([oldById.get(entry.id), entry]);
          }
          for (const [a, b] of pairs)
            ensure(a === b || !isSame(a, b), `${field} has a needless copy`, action, b);
        }
      }
    });
  },

  async "configs and levels parse again to themselves"(subject) {
    const { game, probe } = subject;
    ensure(Object.hasOwn(game.presets, game.defaultPreset), "the default preset is not among the presets");
    for (const config of [
      ...Object.values(game.presets).map((preset) => preset.config),
      ...(game.ladder ?? []),
    ]) {
      const parsed = game.configSchema.parse(config);
      ensureSame(game.configSchema.parse(throughJson(parsed)), parsed, "a stored config parses to another");
      await forAll(subject, seeds, (seed) => {
        ensure(
          game.outcome(game.deal(parsed, seededRandom(seed)))?.outcome !== "won",
          "a deal starts won",
          config,
        );
      });
    }
    ensure(probe.levels.length > 0, "the probe has no level");
    for (const file of probe.levels) {
      const level = game.level.schema.parse(file);
      ensure(Object.hasOwn(Object(level), game.level.marker), "a level lacks the format's marker", level);
      ensureSame(game.level.schema.parse(throughJson(level)), level, "a stored level parses to another");
    }
  },
};
