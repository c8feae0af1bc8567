import { Command } from "commander";
import type { OptionValues } from "commander";
import { keyNameSchema, newOperatorKeySchema } from "../../shared/protocol/operator-keys.ts";
import type { OperatorKey } from "../../shared/protocol/operator-keys.ts";
import { ROLES } from "../../shared/protocol/roles.ts";
import { createKey, listKeys, revokeKey } from "../operator/keys/named-keys.ts";
import { parseRequest } from "../platform/http/parse-request.ts";
import { onStore } from "./on-store.ts";

function lineOf({ name, roles, createdAt, madeBy, revokedAt }: OperatorKey): string {
  const state = revokedAt === null ? "in use" : `revoked ${new Date(revokedAt).toISOString()}`;
  return [
    name,
    roles.join(),
    new Date(createdAt).toISOString(),
    state,
    ...(madeBy === null ? [] : [`made by ${madeBy}`]),
  ].join("  ");
}

export const operatorKeysCommand: Command = new Command("operator-keys")
  .description("list, make or revoke named operator keys, which have only some rights")
  .addCommand(
    onStore("list", "print each key's name, roles, date and state", async ({ db }) => {
      return (await listKeys(db)).map(lineOf).join("\n") || "There is no named key.";
    }),
  )
  .addCommand(
    onStore(
      "create",
      "make a key and print it; it cannot be read again",
      async (store, _settings, flags, [name]) => {
        const wanted = parseRequest(newOperatorKeySchema, { name, roles: rolesIn(flags) });
        return (await store.transaction((tx) => createKey(tx, wanted, Date.now()))).key;
      },
    )
      .argument("<name>", "such as payouts; it names the key in the audit log")
      .requiredOption("--roles <roles...>", `any of ${ROLES.join(", ")}`),
  )
  .addCommand(
    onStore(
      "revoke",
      "stop a key and the keys that it made from working, and pause its webhooks",
      async (store, _settings, _flags, [name]) =>
        lineOf(await store.transaction((tx) => revokeKey(tx, parseRequest(keyNameSchema, name), Date.now()))),
    ).argument("<name>", "the key's name"),
  );

/** They may be parted by commas or by spaces. */
function rolesIn({ roles }: OptionValues): string[] {
  return (
    (roles as string[])
      .join()
      .toLowerCase()
      .match(/[^\s,]+/g) ?? []
  );
}
