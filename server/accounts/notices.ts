import * as z from "zod";
import { noticePageSchema, noticesQuerySchema, noticesSeenSchema } from "../../shared/protocol/notices.ts";
import type { NoticeKind, NoticePage, NoticesQuery } from "../../shared/protocol/notices.ts";
import type { Core } from "../platform/core.ts";
import type { Db, Tx } from "../platform/database/store.ts";
import { pageOf } from "../platform/http/paging.ts";
import { route } from "../platform/http/route.ts";
import type { Route } from "../platform/http/route.ts";

const TEXTS: Readonly<Record<NoticeKind, string>> = {
  banned: "Your account has been banned.",
  unbanned: "Your ban has been lifted, and you can play again.",
  renamed: "An operator has changed your display name.",
  name_lost: "You have a new display name, because your old one has been claimed or reserved.",
  result_voided: "One of your results has been voided.",
  result_released: "One of your results has been reviewed and accepted.",
  result_held:
    "Some of your play looks automated or cannot be confirmed yet, so those results are on hold and do not count. You can ask for a review.",
  hold_lifted: "Your later games have confirmed a result that was on hold, and it counts now.",
  results_voided: "All your results outside practice have been voided.",
  game_voided: "The server could not continue one of your games, so it does not count.",
};

interface NewNotice {
  readonly playerId: string;
  readonly kind: NoticeKind;
  readonly at: number;
  /** The player reads it as it is. */
  readonly reason?: string | undefined;
  readonly sessionId?: string;
}

/** Give it the transaction that does what the player is told of. A deleted account is told nothing. */
export async function notify(tx: Tx, { playerId, kind, at, reason, sessionId }: NewNotice): Promise<void> {
  const player = tx.db
    .selectFrom("players")
    .select("id")
    .where("id", "=", playerId)
    .where("deleted_at", "is", null);
  if (await player.executeTakeFirst())
    await tx.db
      .insertInto("notices")
      .values({ player_id: playerId, kind, at, reason: reason || null, session_id: sessionId })
      .execute();
}

export async function forgetNotices({ db }: Tx, playerId: string): Promise<void> {
  await db.deleteFrom("notices").where("player_id", "=", playerId).execute();
}

export function noticeRoutes({ store: { db } }: Pick<Core, "store">): Route[] {
  return [
    route({
      method: "get",
      path: "/v1/me/notices",
      summary: "List what has been done to your account and your results, newest first",
      access: "player",
      evenIfBanned: true,
      query: noticesQuerySchema,
      reply: noticePageSchema,
      handle: ({ player, query }) => readNotices(db, player.id, query),
    }),
    route({
      method: "post",
      path: "/v1/me/notices/seen",
      summary: "Mark a notice and all earlier ones as seen",
      access: "player",
      evenIfBanned: true,
      body: noticesSeenSchema,
      reply: z.object({}),
      async handle({ player, body }) {
        await db
          .updateTable("notices")
          .set({ seen: 1 })
          .where("player_id", "=", player.id)
          .where("id", "<=", body.through)
          .where("seen", "=", 0)
          .execute();
        return {};
      },
    }),
  ];
}

async function readNotices(
  db: Db,
  playerId: string,
  { show, limit, cursor }: NoticesQuery,
): Promise<NoticePage> {
  const rows = await db
    .selectFrom("notices")
    .select(["id", "kind", "at", "reason", "session_id as sessionId", "seen"])
    .where("player_id", "=", playerId)
    .where("id", "<", Number(cursor ?? Number.MAX_SAFE_INTEGER))
    .$if(show === "unseen", (query) => query.where("seen", "=", 0))
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  const { page, next } = pageOf(rows, limit, ({ id }) => id);
  return { notices: page.map((row) => ({ ...row, text: TEXTS[row.kind], seen: row.seen === 1 })), next };
}
