import type { ZodMiniType } from "zod/mini";
import type { Checked } from "../levels/parse.ts";
import type { Random } from "./random.ts";
import type { Rules, GameTypes, Position } from "./rules.ts";
import type { Tally } from "./score.ts";

/** A named configuration of a game. Boards and ratings are kept per preset. */
export interface Preset<Config> {
  readonly title: string;
  readonly config: Config;
  /** The time limit of competitive play, or null where deals cannot be certified: practice only. */
  readonly rankedSeconds: number | null;
}

/** How a level file, which spells out a deal, becomes a position. */
export interface LevelFormat<T extends GameTypes> {
  /** A top-level key by which this game's level files are told from others'. */
  readonly marker: string;
  /** The key of a short form, such as a deal's number, which a file may have in the marker's place. */
  readonly shorthand?: string;
  /** Other names that files use for a key, at any depth. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** Validates and tidies a file. Its output parses again to itself, because that is what is stored. */
  readonly schema: ZodMiniType<T["level"]>;
  toPosition(level: T["level"]): Position<T>;
  /** Writes a fresh deal as a level file's value, for `fairdeal generate`. `name` is for a format that needs one. */
  fromPosition?(position: Position<T>, name: string): unknown;
  /** Reads other ways of writing a level. The keys that it gives replace the file's own, before `schema` reads them. */
  readonly otherForms?: ZodMiniType<object>;
  /** Turns a board that is written as plain text into a level file's value. Null if the text is no such board. */
  fromText?(text: string): Checked<unknown> | null;
  /** The same for two levels that differ only in what changes no play, such as the names of their colours. */
  identity?(level: T["level"]): string;
}

/** How the test cases of a PGS file map onto a game. */
export interface PgsFormat<T extends GameTypes> {
  readonly gameplayType: string;
  /** Parses a case's `initialState`. */
  readonly initialState: ZodMiniType<Position<T>>;
  /** Every fact that an `expectedState` may name, given the last action's refusal code, if any. */
  observe(position: Position<T>, refusal: string | null): Readonly<Record<string, unknown>>;
}

/** All that a server or a replay checker needs of a game. Playing needs only its `Rules`. */
export interface Game<T extends GameTypes = GameTypes> extends Rules<T> {
  readonly title: string;
  /** Raised whenever a stored replay would no longer deal, play or score the same. */
  readonly rulesVersion: number;
  /** The game as it was, for the sessions and replays that began then. An open session of any other is voided. */
  readonly earlierVersions?: readonly Game[];
  readonly configSchema: ZodMiniType<T["config"]>;
  readonly actionSchema: ZodMiniType<T["action"]>;
  readonly presets: Readonly<Record<string, Preset<T["config"]>>>;
  readonly defaultPreset: string;
  /** Practice levels in order, easiest first. */
  readonly ladder?: readonly T["config"][];
  readonly level: LevelFormat<T>;
  /** What earns a level's stars unless it says otherwise. `moves` by default; `seconds` where all wins are as long. */
  readonly starsBy?: "moves" | "seconds";
  readonly pgs?: PgsFormat<T>;
  deal(config: T["config"], random: Random): Position<T>;
  /** A limit that the deal itself sets, in every mode. */
  timeLimitSeconds?(view: T["view"]): number | null;
  /** How much of the game is done, from 0 to 1. Rivals see it, so it comes from the view. */
  progress(view: T["view"]): number;
  /** Whether a client may make this move for its player, such as sending a card home. A quick one is no sign of a script. */
  isRoutine?(action: T["action"]): boolean;
  /** It is rounded to a whole number. */
  score(view: T["view"], tally: Tally): number;
}
