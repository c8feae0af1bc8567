import { expect, test } from "@jest/globals";
import { streaksOf } from "../../server/competition/dailies/streaks.ts";

const RESULTS = {
  W: { outcome: "won", status: "accepted" },
  L: { outcome: "lost", status: "accepted" },
  H: { outcome: "won", status: "held" },
  V: { outcome: "won", status: "void" },
  O: null,
};

/** One letter a day, ending with today: won, lost, held, void, open, or `.` for not played. */
function streaks(diary: string) {
  const days = [...diary].flatMap((letter, day) =>
    letter === "." ? [] : { startsAt: day, endsAt: day + 1, result: RESULTS[letter] },
  );
  const { played, won } = streaksOf(days, diary.length - 1);
  return `played ${played.current}/${played.best}, won ${won.current}/${won.best}`;
}

test.each([
  ["nothing played is no streak", "..", "played 0/0, won 0/0"],
  ["a streak lives until today is over", "WW.", "played 2/2, won 2/2"],
  ["a missed day ends it", "WW..", "played 0/2, won 0/2"],
  ["the best one is kept", "WWW.W", "played 1/3, won 1/3"],
  ["a loss ends only the winning streak", "WWL", "played 3/3, won 0/2"],
  ["an open game has not broken it yet", "WWO", "played 3/3, won 2/2"],
  ["nor has one that runs past midnight", "WWO.", "played 3/3, won 2/2"],
  ["an open game revives nothing", "WW.O", "played 1/2, won 0/2"],
  ["a held win does not count until it is released", "WHW", "played 3/3, won 1/1"],
  ["a void day counts for neither", "WWVW", "played 1/2, won 1/2"],
])("%s: %s", (_rule, diary, expected) => {
  expect(streaks(diary)).toBe(expected);
});
