import * as z from "zod";
import { reportRequestSchema } from "../../shared/protocol/integrity.ts";
import type { ReportCause } from "../../shared/protocol/integrity.ts";
import { ApiError } from "../platform/http/api-error.ts";
import { route } from "../platform/http/route.ts";
import type { Route } from "../platform/http/route.ts";
import type { Limit } from "../platform/pacing/limits.ts";
import type { GameCore } from "../play/core.ts";
import type { Ledger } from "../play/results/ledger.ts";
import { playerKey } from "../play/results/locks.ts";
import type { Reviews } from "./reviews.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
}

/** Per player. More than the opponents of an hour's play, unless every one is reported. */
const REPORT_LIMIT: Limit = { name: "report", points: 20, seconds: 3600 };

const REASONS: Readonly<Record<ReportCause, string>> = {
  cheating: "An opponent reports cheating.",
  losing_on_purpose: "An opponent reports losing on purpose.",
  name: "An opponent reports an offensive name.",
  other: "An opponent sent a report.",
};

export function reportRoute({ core, ledger }: Needs, reviews: Reviews): Route {
  return route({
    method: "post",
    path: "/v1/reports",
    summary: "Ask the operator to review an opponent",
    access: "player",
    body: reportRequestSchema,
    reply: z.object({}),
    async handle({ player, body: { matchId, playerId, cause, comment } }) {
      await core.limits.spend(REPORT_LIMIT, player.id);
      const sides = await core.store.db
        .selectFrom("match_players")
        .select("session_id")
        .where("match_id", "=", matchId)
        .where("player_id", "in", [playerId, player.id])
        .execute();
      const sessionIds = sides.flatMap(({ session_id }) => session_id ?? []);
      if (sessionIds.length < 2) throw new ApiError("report.not_opponent");
      await ledger.transactionFor([playerKey(playerId)], (tx) =>
        reviews.open(tx, {
          playerId,
          kind: "reported",
          subject: `${matchId} ${player.id}`,
          reason: REASONS[cause],
          sessionIds,
          report: { reporter_id: player.id, comment },
        }),
      );
      return {};
    },
  });
}
