import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { readLevel } from "../../server/play/catalogue/stored-levels.ts";
import { ballSort as rules } from "../../shared/games/registry.ts";
import { OPERATOR_KEY, startServer } from "../harness/server.ts";
import { ballSort, level, operatorOf, TINY, UNWINNABLE } from "./documents.ts";

let server, catalogue, client;
beforeAll(async () => {
  server = await startServer();
  ({ catalogue } = operatorOf(server));
  client = await server.connect();
});
afterAll(() => server.stop());

const put = (body) => server.http("PUT", "/v1/admin/catalogue", { token: OPERATOR_KEY, body });
const withLevels = (...levels) => ballSort({ packs: { world: { levels } } });
const levelsNow = async () => (await client.catalogue.pack("ball-sort", "world")).levels;

test("with nothing published every game is offered, and that document changes nothing", async () => {
  const { revision, games } = await client.catalogue.read();
  expect([revision, games.length]).toEqual([0, 5]);
  expect(await catalogue.publish(await catalogue.document())).toMatchObject({
    revision: 0,
    published: false,
  });
});

test("a dry run tells what would change, and publishing does not pay for it again", async () => {
  const document = ballSort({
    presets: { classic: {}, tiny: { ...TINY, title: { de: "Winzig", en: "Tiny" } } },
    packs: { world: { levels: [level(1), level(2)], boosters: { extraTube: 1 } } },
  });
  const dry = await catalogue.publish(document, { dryRun: true });
  expect(dry).toMatchObject({ revision: 0, published: false, measured: { presets: 1, levels: 2 } });
  expect(
    dry.changes.map(({ kind, name, change, newBoards }) => `${kind} ${name} ${change} ${newBoards}`),
  ).toEqual([
    "preset tiny added true",
    ...Object.keys(rules.presets)
      .slice(1)
      .map((name) => `preset ${name} retired false`),
    "pack world added true",
    ...["pick-and-match", "klondike", "freecell", "spider"].map((game) => `game ${game} retired false`),
  ]);
  expect((await client.catalogue.read()).revision).toBe(0);

  const real = await catalogue.publish(document, { note: "Launch" });
  expect(real).toEqual({ ...dry, revision: 1, published: true, measured: { presets: 0, levels: 0 } });
  expect((await client.catalogue.read()).games).toMatchObject([
    {
      name: "ball-sort",
      defaultPreset: "classic",
      presets: [
        { name: "classic", edition: 1, rankedSeconds: 300 },
        { name: "tiny", title: "Tiny", titles: { de: "Winzig" }, config: { capacity: 3, emptyTubes: 2 } },
      ],
      packs: [{ name: "world", levelCount: 2, unlock: "in-order", hints: true, boosters: { extraTube: 1 } }],
    },
  ]);
  await expect(client.play("klondike")).rejects.toMatchObject({ code: "game.unknown" });
  await expect(client.play("ball-sort", { preset: "large" })).rejects.toMatchObject({
    code: "preset.unknown",
  });
  expect((await operatorOf(server).audit()).entries[0]).toMatchObject({
    action: "catalogue.publish",
    subject: "1",
    note: "Launch",
  });

  await server.restart();
  for (const same of [document, await catalogue.document()])
    expect(await catalogue.publish(same)).toMatchObject({
      revision: 1,
      published: false,
      measured: { presets: 0, levels: 0 },
    });
});

test("a level keeps its id wherever it moves, and only new ones are proven", async () => {
  await catalogue.publish(withLevels(level(1), level(2)));
  const [first, second] = await levelsNow();
  expect(first).toMatchObject({ number: 1, title: "Level 1", par: 6, stars: { by: "moves" } });
  // Players' progress is stored under it, so no release may change it.
  expect(first.id).toBe("nLWs2MraJLimxMyn");

  const stars = { by: "seconds", two: 60, three: 30 };
  const { measured, changes } = await catalogue.publish(
    withLevels(level(3), { ...level(2), title: "Second", stars }, level(1), level(1)),
  );
  expect([measured.levels, changes[0].newBoards]).toEqual([1, true]);
  const now = await levelsNow();
  expect(now.slice(1, 3)).toMatchObject([{ id: second.id, title: "Second", stars }, { id: first.id }]);
  expect(new Set(now.map(({ id }) => id)).size).toBe(4);
  const stored = await readLevel(server.db, server.services.core.games.pack("ball-sort", "world").levels[0]);
  expect(stored).toMatchObject(level(3));
});

test("where every win has the same length, stars go by time", async () => {
  const example = JSON.parse(readFileSync("examples/levels/pick-and-match.json", "utf8"));
  await catalogue.publish({
    games: { "pick-and-match": { presets: {}, packs: { world: { levels: [example] } } } },
  });
  const [{ stars, title }] = (await client.catalogue.pack("pick-and-match", "world")).levels;
  expect([stars.by, stars.three < stars.two, title]).toEqual(["seconds", true, example.name]);
  await expect(client.play("pick-and-match")).rejects.toMatchObject({ code: "preset.unknown" });
});

test("a faulty document is refused whole, with every fault by place and cause", async () => {
  const before = await catalogue.document();
  const { status, body } = await put({
    games: {
      balsort: {},
      "ball-sort": {
        defaultPreset: "none",
        presets: {
          clasic: {},
          "Tall One": TINY,
          typo: { config: { colourCount: 8, capacity: 99 }, rankedSecond: 5 },
          trivial: { config: { colorCount: 2, capacity: 2 } },
        },
        packs: {
          a: {
            levels: [level(1), UNWINNABLE, { tubes: [["red"], []] }],
            hints: "yes",
            requires: { pack: "b" },
          },
          b: {
            levels: [{ ...level(2), stars: { two: 5, three: 9 } }],
            requires: { pack: "a" },
            boosters: { bomb: 1 },
          },
          c: { levels: "a/folder" },
        },
      },
    },
  });
  expect([status, body.error.code]).toEqual([400, "catalogue.invalid"]);
  const causes = Object.fromEntries(
    body.error.faults.map(({ place, cause }) => [place.replace("games.ball-sort.", ""), cause]),
  );
  const says = expect.stringContaining;
  expect(causes).toEqual({
    "games.balsort": says('did you mean "ball-sort"'),
    defaultPreset: says('no preset "none"'),
    "presets.clasic": says('did you mean "classic"'),
    "presets.Tall One": says("lower-case"),
    "presets.typo.rankedSecond": says('did you mean "rankedSeconds"'),
    "presets.typo.config.colourCount": says('did you mean "colorCount"'),
    "presets.typo.config.capacity": says("16"),
    "presets.trivial": says("cannot be ranked"),
    "packs.a.hints": says("boolean"),
    "packs.a.requires": says("a requires b requires a"),
    "packs.a.levels[1]": says("cannot be solved"),
    "packs.a.levels[2]": says("does not fill"),
    "packs.b.requires": says("never be opened"),
    "packs.b.boosters.bomb": says("extraTube"),
    "packs.b.levels[0]": says("three stars"),
    "packs.c.levels": says("folder"),
  });
  expect(await catalogue.document()).toEqual(before);
});

test.each([
  ["", "line 1"],
  ["[]", "expected object"],
  ["{}", "games"],
  ['{"games":{}}', "no game"],
  ['{"games":{"klondike":{},\n"klondike":{}}}', "line 2"],
  ['{"games":{"klondike":null}}', "games.klondike"],
  ['{"games":{"constructor":{}}}', "no game"],
  ['{"games":{"klondike":{"presets":{"constructor":{}}}}}', 'needs a "config"'],
  ['{"games":{"klondike":{"presets":{}}}}', "no presets and no packs"],
  ['{"games":{"klondike":{"packs":{"a":{"levels":[null]}}}}}', "levels[0]"],
  ["[".repeat(100), "nested"],
])("the body %j is refused, naming %j", async (text, cause) => {
  const { status, body } = await put(text);
  expect([status, body.error.message]).toEqual([400, expect.stringContaining(cause)]);
});

test("a document as people type it means the same as a clean one, and unread keys are named", async () => {
  await catalogue.publish(ballSort({ presets: { tiny: TINY }, packs: { world: { levels: [level(1)] } } }));
  const { body } = await put(`\ufeff{ "Games": { "Ball Sort": { // ours\r
    "presets": { "tiny": { "config": { "color_count": 4, "Capacity": 3 }, "ranked-seconds": 120, } },\r
    "Packs": { "world": { "levels": [${JSON.stringify({ ...level(1), author: "Ann" })}] } } } } }`);
  expect(body.changes).toEqual([]);
  expect(body.warnings).toMatchObject([{ place: "games.ball-sort.packs.world.levels[0]" }]);
});

test("only the operator publishes, and a body past the limit is refused unread", async () => {
  const denied = await server.http("PUT", "/v1/admin/catalogue", { token: client.token, body: ballSort({}) });
  expect(denied.status).toBe(401);
  const { status, body } = await put(" ".repeat(64 * 2 ** 20 + 1));
  expect([status, body.error.message]).toEqual([413, expect.stringContaining("64 MiB")]);
});

test("a rollback publishes an earlier revision again, and the history lists both", async () => {
  const { revision } = await catalogue.rollBack(1);
  expect(await catalogue.document()).toEqual(await catalogue.document({ revision: 1 }));
  const { revisions, next } = await catalogue.history({ limit: 1 });
  expect(revisions).toMatchObject([{ revision, origin: "rollback", note: "Back to revision 1." }]);
  expect((await catalogue.history({ cursor: next })).revisions).toHaveLength(revision - 1);
  await expect(catalogue.rollBack(99)).rejects.toMatchObject({ code: "catalogue.no_revision" });
  await catalogue.rollBack(0);
  expect((await client.catalogue.read()).games).toHaveLength(5);
});

test("progress can be read while a publication runs", async () => {
  const steps = new Set();
  const onProgress = ({ step }) => steps.add(step);
  await catalogue.publish(ballSort({ presets: { seven: { config: { colorCount: 7 } } } }), { onProgress });
  expect(steps).toContain("measuring");
});

test("star thresholds that the shortest win misses are published, with a warning", async () => {
  const { warnings } = await catalogue.publish(withLevels({ ...level(1), stars: { two: 9, three: 5 } }));
  expect(warnings).toMatchObject([{ cause: expect.stringContaining("takes 6 moves") }]);
});

test("a preset allows the boosters that it lists", async () => {
  await catalogue.publish(
    ballSort({ presets: { classic: { boosters: { "extra-tube": 2, extraTime: 0 } } } }),
  );
  expect((await client.play("ball-sort")).info).toMatchObject({ edition: 2, boosters: { extraTube: 2 } });
});

test("a name of __proto__ is refused wherever the document has names, and never dropped", async () => {
  const pack = JSON.stringify({ levels: [level(1)] });
  const places = {
    "games.__proto__": '{"games": {"__proto__": {}, "ball-sort": {}}}',
    "leagues.__proto__": '{"games": {"ball-sort": {}}, "leagues": {"__proto__": {}}}',
    "packs.__proto__": `{"games": {"ball-sort": {"packs": {"__proto__": ${pack}}}}}`,
    "presets.__proto__": '{"games": {"ball-sort": {"presets": {"classic": {}, "__proto__": {}}}}}',
    "title.__proto__": '{"games": {"ball-sort": {"title": {"en": "Balls", "__proto__": "B"}}}}',
    "config.__proto__": '{"games": {"ball-sort": {"presets": {"classic": {"config": {"__proto__": 1}}}}}}',
    "boosters.__proto__":
      '{"games": {"ball-sort": {"presets": {"classic": {"boosters": {"__proto__": 1}}}}}}',
  };
  for (const [place, body] of Object.entries(places)) {
    const reply = await server.http("POST", "/v1/admin/catalogue/dry-run", { token: OPERATOR_KEY, body });
    expect([reply.status, reply.text]).toEqual([
      400,
      expect.stringContaining(`${place}: cannot be used as a name`),
    ]);
  }
});
