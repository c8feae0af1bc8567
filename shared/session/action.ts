import type { Game } from "../contract/game.ts";
import type { GameTypes } from "../contract/rules.ts";
import { boosterActionSchema } from "../protocol/aids.ts";
import type { SessionAction } from "./session.ts";

const UNDO = { type: "undo" } as const;
const RESIGN = { type: "resign" } as const;

/** A session action in its canonical form, or null if `data` is none. */
export function parseAction<T extends GameTypes>(game: Game<T>, data: unknown): SessionAction<T> | null {
  if (typeof data !== "object" || data === null || !("type" in data)) return null;
  if (data.type === "undo") return UNDO;
  if (data.type === "resign") return RESIGN;
  const parsed = (data.type === "booster" ? boosterActionSchema : game.actionSchema).safeParse(data);
  return parsed.success ? parsed.data : null;
}
