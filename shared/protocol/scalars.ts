import * as z from "zod/mini";

/** Of a player, a session, a match or the like. */
export const idSchema = z.string().check(z.regex(/^[\w-]{1,64}$/));

/** Of a game or a preset. */
export const slugSchema = z.string().check(z.regex(/^[a-z0-9-]{1,64}$/));

/** Server time, in milliseconds since 1970. */
export const timeSchema = z.number();

/** A Colyseus seat reservation. */
export const seatSchema = z.object({
  name: z.string(),
  sessionId: z.string(),
  roomId: z.string(),
  processId: z.string(),
  publicAddress: z.optional(z.string()),
});
export type Seat = z.infer<typeof seatSchema>;
