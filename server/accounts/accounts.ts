import { randomBytes } from "node:crypto";
import { jwtVerify, SignJWT } from "jose";
import { guestRequestSchema, playerSchema, signedInSchema } from "../../shared/protocol/accounts.ts";
import type { Player } from "../../shared/protocol/accounts.ts";
import type { Core, Feature } from "../core.ts";
import { storedSecret } from "../database/secrets.ts";
import { ApiError } from "../http/api-error.ts";
import { route } from "../http/route.ts";
import { randomId } from "../ids.ts";

export interface Accounts extends Feature {
  authenticate(token: string): Promise<Player>;
}

export async function createAccounts({ store: { db }, clock }: Core): Promise<Accounts> {
  const key = Buffer.from(await storedSecret(db, "token-key", () => randomBytes(32).toString("hex")), "hex");
  return {
    async authenticate(token) {
      const { payload } = await jwtVerify(token, key, { algorithms: ["HS256"] }).catch(() => {
        throw new ApiError("auth.invalid");
      });
      const row = await db
        .selectFrom("players")
        .selectAll()
        .where("id", "=", payload.sub!)
        .executeTakeFirst();
      if (row === undefined) throw new ApiError("auth.invalid");
      if (row.banned_at !== null) throw new ApiError("auth.banned");
      return { id: row.id, name: row.name };
    },
    routes: [
      route({
        method: "post",
        path: "/v1/auth/guest",
        summary: "Create a guest account",
        access: "public",
        body: guestRequestSchema,
        reply: signedInSchema,
        async handle({ body }) {
          const player = { id: randomId(), name: body.name ?? "Guest" };
          await db
            .insertInto("players")
            .values({ ...player, created_at: clock.now() })
            .execute();
          const token = await new SignJWT()
            .setProtectedHeader({ alg: "HS256" })
            .setSubject(player.id)
            .sign(key);
          return { token, player };
        },
      }),
      route({
        method: "get",
        path: "/v1/me",
        summary: "Read your account",
        access: "player",
        reply: playerSchema,
        handle: ({ player }) => player,
      }),
    ],
  };
}
