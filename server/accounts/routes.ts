import {
  confirmationSchema,
  credentialsSchema,
  guestRequestSchema,
  passwordChangeSchema,
  profileSchema,
  recoverySchema,
  renameRequestSchema,
  securedSchema,
  signedInSchema,
  signedOutSchema,
  signInRequestSchema,
  accountStatusSchema,
} from "../../shared/protocol/accounts.ts";
import type { Core } from "../platform/core.ts";
import { ApiError } from "../platform/http/api-error.ts";
import { route } from "../platform/http/route.ts";
import type { Route } from "../platform/http/route.ts";
import type { Limit } from "../platform/pacing/limits.ts";
import type { Gate } from "./gate.ts";
import type { NameFilter } from "./moderation/name-filter.ts";
import type { Players } from "./players.ts";
import { profileOf } from "./row.ts";
import type { SignIns } from "./sign-ins.ts";

/** A school of 1,000 on one address, all arriving in one break. */
const GUEST_LIMIT: Limit = { name: "guest", points: 1000, seconds: 600 };
/** Shared by the routes that hash a password. Half of that school, each needing a second try. */
const PASSWORD_LIMIT: Limit = { name: "password", points: 1000, seconds: 600 };
/** Per player: enough to try names out, too few to flash messages on a board. */
const RENAME_LIMIT: Limit = { name: "rename", points: 30, seconds: 600 };

export function accountRoutes(
  { store, limits, settings, realtime: { revocations } }: Core,
  gate: Gate,
  players: Players,
  signIns: SignIns,
  filter: NameFilter,
): Route[] {
  return [
    route({
      method: "post",
      path: "/v1/auth/guest",
      summary: "Create a guest account",
      access: "public",
      addressLimit: GUEST_LIMIT,
      once: true,
      body: guestRequestSchema,
      reply: signedInSchema,
      async handle({ body, address, keep }) {
        gate.assertGuestsOn();
        // A form's name field that was left empty.
        const name = body.name?.trim() || null;
        if (name !== null) await filter.assertAllowed(name, "guest", null);
        return signIns.createGuest(name, address, keep);
      },
    }),
    route({
      method: "post",
      path: "/v1/auth/sign-in",
      summary: "Sign in with a claimed name and its password",
      access: "public",
      addressLimit: PASSWORD_LIMIT,
      body: signInRequestSchema,
      reply: signedInSchema,
      handle({ body, address }) {
        gate.assertGuestsOn();
        return signIns.signIn(body, address);
      },
    }),
    route({
      method: "post",
      path: "/v1/auth/recover",
      summary: "Set a new password with a recovery code, and sign every other device out",
      access: "public",
      addressLimit: PASSWORD_LIMIT,
      once: true,
      body: recoverySchema,
      reply: securedSchema,
      handle({ body, address, keep }) {
        gate.assertGuestsOn();
        return signIns.recover(body, address, keep);
      },
    }),
    route({
      method: "get",
      path: "/v1/me",
      summary: "Read your profile",
      access: "player",
      reply: profileSchema,
      handle: async ({ player }) => profileOf(await players.get(player.id)),
    }),
    route({
      method: "get",
      path: "/v1/me/status",
      summary: "Read your profile and any ban",
      access: "player",
      evenIfBanned: true,
      reply: accountStatusSchema,
      async handle({ player }) {
        const row = await players.get(player.id);
        const ban = row.banned_at === null ? null : { at: row.banned_at, reason: row.ban_reason };
        return { player: profileOf(row), ban };
      },
    }),
    // WeChat's `wx.request` cannot send PATCH.
    ...(["put", "patch"] as const).map((method) =>
      route({
        method,
        path: "/v1/me",
        summary: "Change your display name",
        access: "player",
        body: renameRequestSchema,
        reply: profileSchema,
        async handle({ player, body }) {
          if (settings.jwtNameFinal && (await players.get(player.id)).external_id !== null)
            throw new ApiError("account.name_final");
          await limits.spend(RENAME_LIMIT, player.id);
          await filter.assertAllowed(body.name, "rename", player.id);
          return profileOf(
            await store.transaction((tx) => players.renameAs(tx, revocations.bearerOf(player), body.name)),
          );
        },
      }),
    ),
    route({
      method: "post",
      path: "/v1/me/claim",
      summary: "Claim a name and a password for your guest account",
      access: "player",
      addressLimit: PASSWORD_LIMIT,
      once: true,
      body: credentialsSchema,
      reply: securedSchema,
      async handle({ player, body, address, keep }) {
        await filter.assertAllowed(body.name, "claim", player.id);
        return signIns.claim(revocations.bearerOf(player), body, address, keep);
      },
    }),
    route({
      method: "post",
      path: "/v1/me/password",
      summary: "Change your password, and sign every other device out",
      access: "player",
      addressLimit: PASSWORD_LIMIT,
      once: true,
      body: passwordChangeSchema,
      reply: signedInSchema,
      handle: ({ player, body, address, keep }) =>
        signIns.changePassword(revocations.bearerOf(player), body, address, keep),
    }),
    route({
      method: "post",
      path: "/v1/me/recovery-code",
      summary: "Replace your recovery code",
      access: "player",
      addressLimit: PASSWORD_LIMIT,
      once: true,
      body: confirmationSchema,
      reply: securedSchema,
      handle: ({ player, body, address, keep }) =>
        signIns.replaceRecoveryCode(revocations.bearerOf(player), body.password, address, keep),
    }),
    route({
      method: "post",
      path: "/v1/me/sign-out-everywhere",
      summary: "Revoke all your tokens, and get a new one for this device",
      access: "player",
      evenIfBanned: true,
      once: true,
      reply: signedOutSchema,
      handle: ({ player, keep }) => signIns.signOutEverywhere(revocations.bearerOf(player), keep),
    }),
  ];
}
