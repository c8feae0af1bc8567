import { expect, test } from "@jest/globals";
import { GAME } from "../boards/still-server.ts";
import { win } from "../harness/play.ts";
import { OPERATOR_KEY } from "../harness/server.ts";
import { describeInBrowser } from "./fixture.ts";
import { panel, scrollsSideways } from "./pages/visitor.ts";
import { button } from "./player.ts";
import { PHONE } from "./site.ts";

describeInBrowser("a hold", (site) => {
  test("is told to its player, who asks for a review, and the operator sees them among the others", async () => {
    const { server } = site;
    server.services.core.settings.autoHold = true;
    const players = Array.from({ length: 150 }, (_, index) => ({
      id: `voter-${index}`,
      name: "Voter",
      created_at: 0,
    }));
    const votes = players.map(({ id }, index) => {
      const paceMs = 650 + 10 * index;
      const best = 18_000 - Math.round(0.4 * paceMs) - ((index * 37) % 150);
      return {
        player_id: id,
        game: GAME,
        preset: "classic",
        wins: "[]",
        best,
        vote: JSON.stringify({
          paceMs,
          length: 0,
          lengthSpread: 0.1,
          good: best - 50,
          batches: false,
          best,
          wins: 30,
        }),
      };
    });
    await server.db.insertInto("players").values(players).execute();
    await server.db.insertInto("dossiers").values(votes).execute();
    const client = await server.connect({ name: "Swift" });
    const { clock } = server;
    let time = clock.monotonic();
    Object.assign(clock, { monotonic: () => time, advance: (ms) => (time += ms) });
    for (const meanMs of [3000, 300, 260])
      await win(server, await client.play(GAME, { mode: "ranked" }), meanMs);
    await server.advance(0);

    const profile = await site.visit("#/profile", { token: client.token, ...PHONE });
    await profile.getByRole("alert").getByText("those results are on hold").first().waitFor();
    await button(profile, "Ask for a review").click();
    await profile.getByText("You have asked for a review.").waitFor();

    for (const device of [{}, PHONE]) {
      const page = await site.visit("admin#/reviews", device);
      await page.getByLabel("Operator key").fill(OPERATOR_KEY);
      await button(page, "Sign in").click();
      await page.getByText("Asks for a review").waitFor();
      await page.getByRole("link", { name: "Review", exact: true }).click();
      const picture = panel(page, "Against other players");
      await picture.getByRole("group", { name: /3 wins of this player, and 150 trusted players/ }).waitFor();
      await picture.getByRole("link").first().click();
      await page.getByText(/^Won in 1:0\d/).waitFor();
      expect(await scrollsSideways(page)).toBe(false);
    }
  });
});
