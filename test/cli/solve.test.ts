import { expect, test } from "@jest/globals";
import { progressBar } from "../../server/cli/progress-bar.ts";
import { solveAndReplay } from "../../server/cli/solving.ts";
import { solver } from "../../shared/games/ball-sort/solver.ts";
import { parseDeal } from "../../shared/levels/level.ts";
import { lineWins } from "../../shared/session/line.ts";
import { runWithFiles } from "./run-command.ts";

const winnable = { capacity: 2, tubes: [["red", "blue"], ["blue", "red"], []] };
const lost = { capacity: 2, tubes: winnable.tubes.slice(0, 2) };
const { position } = parseDeal(solver.game, winnable);
const solve = (game, deals, ...options) =>
  runWithFiles(["solve", game, "deals.json", ...options], { "deals.json": deals });

test("--json prints one line for each deal and nothing else", () => {
  const { status, lines, stderr } = solve("ball-sort", [{ id: "first", ...winnable }, lost], "--json");
  const [first, second] = lines.map((line) => JSON.parse(line));
  expect(first).toMatchObject({ id: "first", verdict: "winnable", ms: expect.any(Number), shortest: true });
  expect(lineWins(solver.game, position, first.actions)).toBe(true);
  expect(second).toEqual({ id: 2, verdict: "unwinnable", actions: [], ms: expect.any(Number) });
  expect([status, lines.length, stderr]).toEqual([0, 2, ""]);
});

test("without --json, a single deal's line is spelled out", () => {
  expect(solve("ball-sort", winnable).lines).toEqual([
    expect.stringContaining("Deal 1 can be solved in 3 actions, the fewest possible"),
    ...[1, 2, 3].map((step) => expect.stringMatching(`^ +${step}\\. move from \\d to \\d$`)),
  ]);
});

test("a spent budget is unknown", () => {
  const { lines } = solve("ball-sort", winnable, "--json", "--budget-ms", "0.000001");
  expect(JSON.parse(lines[0])).toMatchObject({ verdict: "unknown", actions: [] });
});

test("a faulty deal is named on standard error, and the others are still solved", () => {
  const { status, lines, stderr } = solve("ball-sort", [{ id: 9, tubes: "none" }, winnable], "--json");
  expect(stderr).toContain("deals.json: deal 9: tubes: Invalid input: expected array");
  expect(lines.map((line) => JSON.parse(line).id)).toEqual([2]);
  expect(status).toBe(1);
});

test("--draw overrides each deal's own draw count", () => {
  const cards = [..."KQJT98765432A"].flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));
  const tableau = [1, 2, 3, 4, 5, 6, 7].map((height) => cards.splice(0, height));
  const deal = { tableau, stock: cards.reverse(), drawCount: "overridden" };
  const { status, lines } = solve("klondike", deal, "--json", "--draw", "3");
  expect([status, JSON.parse(lines[0]).verdict]).toEqual([0, "winnable"]);
});

test.each([
  ["chess", winnable, [], "Allowed choices are"],
  ["ball-sort", winnable, ["--draw", "2"], "Allowed choices are 1, 3"],
  ["ball-sort", winnable, ["--budget-ms", "soon"], "Give a number above 0"],
  ["ball-sort", [], [], "deals.json: holds no deals"],
])("a bad request fails with its cause (%#)", (game, deals, options, cause) => {
  expect(solve(game, deals, ...options)).toMatchObject({
    status: 1,
    lines: [],
    stderr: expect.stringContaining(cause),
  });
});

test("a line that the reducer does not confirm is never reported", () => {
  const mistaken = { ...solver, solve: () => ({ verdict: "winnable", actions: [], shortest: true }) };
  expect(() => solveAndReplay(mistaken, position, 1000)).toThrow("does not win");
});

test("the progress bar is drawn on a terminal only", () => {
  const drawn = (isTTY: boolean) => {
    const writes = [];
    progressBar(4, { isTTY, write: (text) => writes.push(text) }).show(2);
    return writes;
  };
  expect(drawn(true)).toEqual([expect.stringContaining(`[${"#".repeat(15)}${"-".repeat(15)}] 2/4`)]);
  expect(drawn(false)).toEqual([]);
});
