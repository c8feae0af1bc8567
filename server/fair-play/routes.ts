import * as z from "zod";
import { comparisonsSchema, holdStateSchema } from "../../shared/protocol/integrity.ts";
import type { Comparison } from "../../shared/protocol/integrity.ts";
import type { Core } from "../platform/core.ts";
import { idParams } from "../platform/http/params.ts";
import { route } from "../platform/http/route.ts";
import type { Route } from "../platform/http/route.ts";
import type { Limit } from "../platform/pacing/limits.ts";
import { pace } from "../platform/pacing/pace.ts";
import { presetNameOf } from "../play/catalogue/edition-key.ts";
import type { Ledger } from "../play/results/ledger.ts";
import { playerKey } from "../play/results/locks.ts";
import { companyOf } from "./company.ts";
import { parseDossier } from "./dossiers.ts";
import { isBadCompany } from "./evidence/newcomers.ts";
import { describeHabits } from "./evidence/reasons.ts";
import { isGround } from "./evidence/record.ts";
import { paceOf } from "./evidence/signs.ts";
import { judge } from "./evidence/verdict.ts";
import type { Holds } from "./holds.ts";
import type { Population } from "./population.ts";

/** Per player. Each is a commit. */
const APPEAL_LIMIT: Limit = { name: "appeal", points: 10, seconds: 3600 };
/** Enough for the shape of a crowd. */
const PEOPLE_SHOWN = 400;

export function holdRoutes(core: Core, ledger: Ledger, holds: Holds): Route[] {
  return [
    route({
      method: "get",
      path: "/v1/me/hold",
      summary: "Read how many of your results are held, and whether you have asked for a review",
      access: "player",
      reply: holdStateSchema,
      handle: ({ player }) => holds.stateOf(player.id),
    }),
    route({
      method: "post",
      path: "/v1/me/hold/review",
      summary: "Ask an operator to review your held results; asking again changes nothing",
      access: "player",
      body: z.strictObject({}),
      reply: holdStateSchema,
      async handle({ player }) {
        await core.limits.spend(APPEAL_LIMIT, player.id);
        return ledger.transactionFor([playerKey(player.id)], (tx) => holds.appeal(tx, player.id));
      },
    }),
  ];
}

export function comparisonRoute({ store: { db }, settings }: Core, population: Population): Route {
  return route({
    method: "get",
    path: "/v1/admin/players/:id/evidence",
    summary: "Set a player's latest wins in each preset beside those of the server's trusted players",
    access: "operator",
    roles: ["moderate"],
    params: idParams,
    reply: comparisonsSchema,
    async handle({ params }) {
      const rows = await db.selectFrom("dossiers").selectAll().where("player_id", "=", params.id).execute();
      const presets: Comparison[] = [];
      for (const dossier of rows.map(parseDossier).filter(({ record }) => record.length > 0)) {
        await pace();
        const norms = await population.normsOf(dossier);
        const { evidence, bar, habits, wins } = judge(dossier.record, norms);
        const company = await companyOf(db, dossier, norms);
        presets.push({
          game: dossier.game,
          preset: presetNameOf(dossier.preset),
          evidence,
          bar,
          habits: habits ? describeHabits(habits) : [],
          neighbours: settings.addressLimits && isBadCompany(company) ? company : null,
          expertMs: norms.decisionMs,
          wins: dossier.record.map((win, index) => ({
            sessionId: win.id,
            score: win.score,
            paceMs: Math.round(paceOf(win)),
            weight: wins[index]!.weight,
            status:
              win.state === "voided"
                ? "void"
                : win.state === "fixed" || isGround(win.state)
                  ? "held"
                  : "accepted",
          })),
          people: (await population.votesOf(db, dossier))
            .slice(0, PEOPLE_SHOWN)
            .map(({ paceMs, best }) => ({ paceMs, best })),
        });
      }
      return { presets: presets.sort((a, b) => b.evidence - a.evidence) };
    },
  });
}
