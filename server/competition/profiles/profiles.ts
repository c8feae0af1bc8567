import { pipeline } from "node:stream/promises";
import * as z from "zod";
import { confirmationSchema } from "../../../shared/protocol/accounts.ts";
import {
  dataExportSchema,
  historyQuerySchema,
  historySchema,
  statisticsSchema,
} from "../../../shared/protocol/profiles.ts";
import type { DataExport } from "../../../shared/protocol/profiles.ts";
import type { Accounts } from "../../accounts/accounts.ts";
import type { Feature } from "../../platform/core.ts";
import { route } from "../../platform/http/route.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import type { GameCore } from "../../play/core.ts";
import type { Proof } from "../../play/proof/proof.ts";
import type { Ledger } from "../../play/results/ledger.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import type { Boards } from "../boards/boards.ts";
import type { Matches } from "../matches/matches.ts";
import { Erasure } from "./erasure.ts";
import { exportText } from "./export.ts";
import { readHistory } from "./history.ts";
import { Statistics } from "./statistics.ts";

interface Needs {
  readonly core: GameCore;
  readonly ledger: Ledger;
  readonly accounts: Accounts;
  readonly sessions: Sessions;
  readonly proof: Proof;
  readonly matches: Matches;
  readonly boards: Pick<Boards, "forgetSegments">;
}

export interface Profiles extends Feature {
  readonly beginErasure: Erasure["begin"];
}

/** Per player, since a read may go through all their sessions. Quick paging stays well under it. */
const READ_LIMIT: Limit = { name: "profile", points: 300, seconds: 60 };
const EXPORT_LIMIT: Limit = { name: "export", points: 10, seconds: 600 };

export async function createProfiles(services: Needs): Promise<Profiles> {
  const { core, accounts } = services;
  const { limits } = core;
  const statistics = new Statistics(services);
  const erasure = new Erasure(services);
  const lists = [
    { state: "finished", path: "/v1/me/history" },
    { state: "open", path: "/v1/me/open-sessions" },
  ] as const;
  return {
    beginErasure: (tx, bearer) => erasure.begin(tx, bearer),
    routes: [
      ...lists.map(({ state, path }) =>
        route({
          method: "get",
          path,
          summary: `List your ${state} sessions, newest first`,
          access: "player",
          query: historyQuerySchema,
          reply: historySchema,
          async handle({ player, query }) {
            await limits.spend(READ_LIMIT, player.id);
            return readHistory(core, player.id, state, query);
          },
        }),
      ),
      route({
        method: "get",
        path: "/v1/me/statistics",
        summary: "Read your statistics for each preset that you have played",
        access: "player",
        reply: statisticsSchema,
        async handle({ player }) {
          await limits.spend(READ_LIMIT, player.id);
          return { presets: await statistics.of(player.id) };
        },
      }),
      route({
        method: "get",
        path: "/v1/me/export",
        summary: "Download your data",
        access: "player",
        evenIfBanned: true,
        reply: dataExportSchema,
        async handle({ player, response }) {
          await limits.spend(EXPORT_LIMIT, player.id);
          const account = (await accounts.find(player.id))!;
          const text = exportText(core, account, await statistics.of(player.id));
          await pipeline(text, response.attachment("fairdeal-export.json"));
          // The reply has been streamed, so this value is not sent.
          return {} as DataExport;
        },
      }),
      route({
        method: "delete",
        path: "/v1/me",
        summary: "Delete your account, leaving your past results anonymous",
        access: "player",
        once: true,
        body: confirmationSchema,
        reply: z.object({}),
        async handle({ player, body, address, keep }) {
          await accounts.confirm(player.id, body.password, address);
          await erasure.erase(player, keep);
          return {};
        },
      }),
    ],
  };
}
