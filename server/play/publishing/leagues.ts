import type { Game } from "../../../shared/contract/game.ts";
import { faultAt } from "../../../shared/levels/catalogue-keys.ts";
import { namesGame } from "../../../shared/levels/read-level.ts";
import type { CatalogueFault, LeagueEntry } from "../../../shared/protocol/catalogue.ts";
import { scheduleFault } from "../../platform/time/calendar.ts";
import { zonesOf } from "../catalogue/offer.ts";
import { unknownName } from "./faults.ts";

/** The names of the presets of each game that a document offers. */
export type PresetNames = ReadonlyMap<Game, readonly string[]>;

/** Checks a league against the rest of its document, and gives its games their proper spelling. */
export function settleLeague(
  name: string,
  entry: LeagueEntry,
  offered: PresetNames,
  now: number,
  faults: CatalogueFault[],
): LeagueEntry {
  const refuse = (cause: string, ...path: PropertyKey[]): void =>
    void faults.push(faultAt(["leagues", name, ...path], cause));

  const { promote, demote } = zonesOf(entry);
  if (promote + demote > entry.cohortSize)
    refuse(`promotes ${promote} and demotes ${demote}, but a cohort has only ${entry.cohortSize}`);
  for (const [index, tier] of entry.tiers.entries())
    if (entry.tiers.findIndex((each) => each.name === tier.name) < index)
      refuse(`the tier "${tier.name}" is given twice`, "tiers", index);
  const timing = scheduleFault(entry.schedule ?? "@weekly", entry.timeZone ?? "UTC", now);
  if (timing) refuse(timing.cause, timing.part === "pattern" ? "schedule" : "timeZone");

  const games = entry.games?.map((written, index) => {
    const [gameName = "", ...rest] = written.split("/").map((part) => part.trim());
    const game = [...offered.keys()].find((each) => each.name === gameName || namesGame(gameName, each));
    if (game === undefined) {
      const names = Array.from(offered.keys(), (each) => each.name);
      refuse(unknownName("game", gameName, names), "games", index);
      return written;
    }
    const preset = rest.join("/");
    if (rest.length > 0 && !offered.get(game)!.includes(preset))
      refuse(unknownName("preset", preset, offered.get(game)!), "games", index);
    return [game.name, ...rest].join("/");
  });
  return { ...entry, ...(games && { games }) };
}
