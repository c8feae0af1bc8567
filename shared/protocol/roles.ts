/** What an operator's key may do. */
export const ROLES = ["feed", "grant", "moderate", "publish", "everything"] as const;
export type Role = (typeof ROLES)[number];

/** Whether a key with the roles `held` may do what any one of `wanted` may. */
export function mayAct(held: readonly Role[], wanted: readonly Role[]): boolean {
  return held.some((role) => role === "everything" || wanted.includes(role));
}
