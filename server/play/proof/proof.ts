import { randomUUID } from "node:crypto";
import { keySetSchema, publishedKeySchema, replayPlayerSchema } from "../../../shared/protocol/proof.ts";
import { replaySchema } from "../../../shared/replay/format.ts";
import type { Replay } from "../../../shared/replay/format.ts";
import type { Core, Feature } from "../../platform/core.ts";
import { storedSecret } from "../../platform/database/secrets.ts";
import type { Db } from "../../platform/database/store.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { idParams } from "../../platform/http/params.ts";
import { route } from "../../platform/http/route.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import { pace } from "../../platform/pacing/pace.ts";
import { isDealClosed, isFinished } from "../sessions/row.ts";
import type { FinishedRow } from "../sessions/row.ts";
import { addKey, publishedKeys, rotateKey } from "./keys.ts";
import { replayOf } from "./replay.ts";
import { Signer } from "./signer.ts";

export interface Proof extends Feature {
  /** The receipt of an accepted result. It reads through `db` alone. */
  sign(db: Db, row: FinishedRow): Promise<string>;
  /** As `sign`, for many results of one player. */
  signerFor(db: Db, playerId: string): Promise<(row: FinishedRow) => Promise<string>>;
  /** Any finished session's replay, even while others can still play its deal. For operators only. */
  replay(sessionId: string): Promise<Replay>;
}

/** An auditor can fetch a board's top thousand in two minutes. */
const REPLAY_LIMIT: Limit = { name: "replay", points: 600, seconds: 60 };

export async function createProof({ settings, store, clock }: Core): Promise<Proof> {
  const { db } = store;
  await addKey(db, 1, clock.now());
  const issuer = settings.issuer ?? (await storedSecret(db, "issuer", () => `urn:uuid:${randomUUID()}`));
  const signer = new Signer(issuer);

  async function finished(id: string): Promise<FinishedRow> {
    const row = await db.selectFrom("sessions").selectAll().where("id", "=", id).executeTakeFirst();
    if (row === undefined) throw new ApiError("session.not_found", "There is no such session.");
    if (!isFinished(row)) throw new ApiError("replay.not_finished");
    return row;
  }

  async function unsealed(id: string): Promise<FinishedRow> {
    const row = await finished(id);
    const now = clock.now();
    if (isDealClosed(row, now)) return row;
    const opensAt = row.opens_at ?? (await dayOpensAt(row)) ?? now;
    const wait = opensAt > now ? { retryAfterMs: opensAt - now } : {};
    throw new ApiError("replay.sealed", undefined, wait);
  }

  async function dayOpensAt({ contest_id }: FinishedRow): Promise<number | undefined> {
    const day = await db
      .selectFrom("dailies")
      .select("opens_at")
      .where("id", "=", contest_id)
      .executeTakeFirst();
    return day?.opens_at;
  }

  return {
    sign: async (reader, row) => (await signer.for(reader, row.player_id))(row),
    signerFor: (reader, playerId) => signer.for(reader, playerId),
    replay: async (sessionId) => replayOf(db, await finished(sessionId)),
    routes: [
      route({
        method: "get",
        path: "/v1/sessions/:id/replay",
        summary: "Download a finished session's replay, once nobody can still play its deal",
        access: "public",
        addressLimit: REPLAY_LIMIT,
        params: idParams,
        reply: replaySchema,
        async handle({ params }) {
          const row = await unsealed(params.id);
          await pace();
          return replayOf(db, row);
        },
      }),
      route({
        method: "get",
        path: "/v1/sessions/:id/player",
        summary: "Read the present name of a replay's player",
        access: "public",
        addressLimit: REPLAY_LIMIT,
        params: idParams,
        reply: replayPlayerSchema,
        async handle({ params }) {
          const { player_id } = await unsealed(params.id);
          return db
            .selectFrom("players")
            .select(["id as playerId", "name"])
            .where("id", "=", player_id)
            .executeTakeFirstOrThrow();
        },
      }),
      route({
        method: "get",
        path: "/.well-known/jwks.json",
        summary: "List the public keys that receipts are signed with, retired ones included",
        access: "public",
        reply: keySetSchema,
        handle: async () => ({ issuer, keys: await publishedKeys(db) }),
      }),
      route({
        method: "post",
        path: "/v1/admin/keys/rotate",
        summary: "Sign receipts with a new key from now on",
        access: "operator",
        reply: publishedKeySchema,
        handle: ({ address, keep }) => rotateKey(store, clock.now(), address, keep),
      }),
    ],
  };
}
