import type { Game } from "../contract/game.ts";
import { seededRandom } from "../contract/random.ts";
import { refuse } from "../contract/rules.ts";
import type { GameTypes, Position, Refusal, Step } from "../contract/rules.ts";

/** The specifications' one-piece interface, for playing a game locally with no session around it. */
export interface Table<T extends GameTypes> {
  /** Deals afresh, with the default preset's configuration unless given another. */
  init(config?: unknown): Position<T>;
  dispatch(action: T["action"]): Step<T> | Refusal;
  getState(): Position<T>;
}

/** `seed` is 64 hex digits. Each `init` takes the next deal from its stream. */
export function createTable<T extends GameTypes>(game: Game<T>, seed: string): Table<T> {
  const random = seededRandom(seed);
  const deal = (config: unknown = game.presets[game.defaultPreset]?.config): Position<T> =>
    game.deal(game.configSchema.parse(config), random);
  let position = deal();
  return {
    init: (config) => (position = deal(config)),
    dispatch(action) {
      const parsed = game.actionSchema.safeParse(action);
      if (!parsed.success) return refuse("action.malformed");
      if (game.outcome(position) !== null) return refuse("session.finished");
      const step = game.reduce(position, parsed.data);
      if (step.ok) position = step.position;
      return step;
    },
    getState: () => position,
  };
}
