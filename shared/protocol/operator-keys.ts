import * as z from "zod/mini";
import { ROLES } from "./roles.ts";
import { timeSchema } from "./scalars.ts";

/** The name of the key that the server makes or is given, which has all rights. */
export const MAIN_KEY = "main";

export const keyNameSchema = z
  .string()
  .check(
    z.trim(),
    z.toLowerCase(),
    z.regex(/^[a-z0-9][a-z0-9.@_-]{0,63}$/, "expected up to 64 of a-z, 0-9 and . @ _ -, such as payouts"),
  );

const rolesSchema = z.array(z.enum(ROLES));

export const newOperatorKeySchema = z.strictObject({
  name: keyNameSchema.check(z.describe("Names the key in the audit log, and so is never used again.")),
  roles: rolesSchema.check(z.minLength(1, "choose at least one"), z.maxLength(ROLES.length)),
});
export type NewOperatorKey = z.infer<typeof newOperatorKeySchema>;

export const keyHolderSchema = z.object({ name: z.string(), roles: rolesSchema });
export type KeyHolder = z.infer<typeof keyHolderSchema>;

export const operatorKeySchema = z.extend(keyHolderSchema, {
  createdAt: timeSchema,
  madeBy: z
    .nullable(z.string())
    .check(z.describe("The named key that made it. Revoking that revokes this too.")),
  revokedAt: z.nullable(timeSchema),
});
export type OperatorKey = z.infer<typeof operatorKeySchema>;

export const issuedKeySchema = z.extend(operatorKeySchema, {
  key: z.string().check(z.describe("Shown only here: the server keeps its hash.")),
});
export type IssuedKey = z.infer<typeof issuedKeySchema>;

export const operatorKeyListSchema = z.object({ keys: z.array(operatorKeySchema) });
export type OperatorKeyList = z.infer<typeof operatorKeyListSchema>;
