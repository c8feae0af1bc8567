// What the confirmations of corrections say will happen.
import type { Mode, ModeProperties, Status } from "fairdeal-client";
import { MODES } from "fairdeal-client";

const IF_FINAL =
  "If the tournament's standings are final already, places stay as they are until you amend them.";

const IN_LEAGUES =
  "Where a league counts it, points and places change too: at once, or in a final period when you amend that.";

export const VOIDING_ALL =
  "Every result outside practice is voided, held ones too. They leave the boards, and the duels that they won or drew are annulled. " +
  "The player loses the campaign levels that they won, with their stars, and gets no boosters back. " +
  "Places change at once in running and provisional tournaments and leagues, and in a finished one only when you amend it. " +
  "Results can be restored only one at a time.";

interface Effects {
  /** Of releasing a held result or restoring a void one. */
  readonly accepted: string;
  /** Of voiding one that was accepted. */
  readonly void: string;
  /** Of voiding one that was held. */
  readonly voidHeld: string;
}

const DUEL: Effects = {
  accepted: "If the duel's rating was waiting on it, or was annulled for it, both players' ratings move now.",
  void: "If it won or drew the duel, both players get back the rating points that the duel moved. A loss stays a loss.",
  voidHeld: "If it won or drew the duel, the duel is annulled and no rating moves. A loss stays a loss.",
};

const EFFECTS: Readonly<Record<NonNullable<ModeProperties["board"]> | "none", Effects>> = {
  scores: {
    accepted: "It counts on the boards of the periods in which it was played, past ones too.",
    void: "It leaves the boards, past ones too, and the player's next-best score takes its place.",
    voidHeld: "It was held, so no board changes.",
  },
  daily: {
    accepted: "It joins that day's board, and counts towards the player's streaks.",
    void: "It leaves that day's board and breaks the player's streaks. The attempt is not given back.",
    voidHeld:
      "It was held, so no board changes. It breaks the player's streaks, and the attempt is not given back.",
  },
  ratings: DUEL,
  levels: {
    accepted:
      "If it is a win, it counts for the player's progress and stars, and on the boards of its level and pack.",
    void: "The player's next-best win on the level takes its place. Without one, they lose the level and its stars.",
    voidHeld: "It was held and has not counted, so no progress or board changes.",
  },
  none: {
    accepted: "It is ranked in its private match. No board or rating changes.",
    void: "It loses its rank in its private match. No board or rating changes.",
    voidHeld: "It loses its rank in its private match. No board or rating changes.",
  },
  tournament: {
    accepted: `The round adds to the player's sum, and places change at once. ${IF_FINAL}`,
    void: `The round stops counting and is not given back, and places change at once. ${IF_FINAL}`,
    voidHeld: "The round was held and has not counted, so no place changes. It is not given back.",
  },
};

export function effectOfCorrection(mode: Mode, from: Status, to: "accepted" | "void"): string {
  const { board, rankedDeal, match } = MODES[mode];
  const change = to === "void" && from === "held" ? "voidHeld" : to;
  const leagues = rankedDeal && !match && change !== "voidHeld" ? ` ${IN_LEAGUES}` : "";
  const effect = EFFECTS[board ?? "none"][change] + leagues;
  const receipt = to === "accepted" ? "It gets a receipt. " : "";
  return `${receipt}${effect} The player and the results feed are told.`;
}
