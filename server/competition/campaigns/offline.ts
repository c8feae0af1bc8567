import { randomBytes } from "node:crypto";
import * as z from "zod/mini";
import type { Game } from "../../../shared/contract/game.ts";
import type { JsonLimits } from "../../../shared/levels/json-size.ts";
import { earnedIn, isMet } from "../../../shared/levels/unlocking.ts";
import { downloadQuerySchema, downloadSchema, offlineGameSchema } from "../../../shared/protocol/offline.ts";
import type { Download, OfflineGame, OfflineLevel } from "../../../shared/protocol/offline.ts";
import { slugSchema } from "../../../shared/protocol/scalars.ts";
import { sessionInfoSchema } from "../../../shared/protocol/sessions.ts";
import { parseAction } from "../../../shared/session/action.ts";
import { layOut } from "../../../shared/session/deal.ts";
import { advance, beginSession } from "../../../shared/session/session.ts";
import type { LogEntry, SessionState } from "../../../shared/session/session.ts";
import { markPlayingOffline } from "../../accounts/players.ts";
import { storedSecret } from "../../platform/database/secrets.ts";
import { ApiError } from "../../platform/http/api-error.ts";
import { route } from "../../platform/http/route.ts";
import type { Route } from "../../platform/http/route.ts";
import { accountShares } from "../../platform/pacing/fair-share.ts";
import type { Limit } from "../../platform/pacing/limits.ts";
import { paced } from "../../platform/pacing/pace.ts";
import type { Pack, PackLevel } from "../../play/catalogue/offer.ts";
import { summarizePack } from "../../play/catalogue/routes.ts";
import { readLevel } from "../../play/catalogue/stored-levels.ts";
import type { GameCore } from "../../play/core.ts";
import type { Settlement } from "../../play/results/settlement.ts";
import { offlineRow } from "../../play/sessions/attempt.ts";
import { START_LIMIT } from "../../play/sessions/routes.ts";
import { dealOf, infoOf, termsOf } from "../../play/sessions/row.ts";
import type { Sessions } from "../../play/sessions/sessions.ts";
import type { SessionRow } from "../../play/sessions/tables.ts";
import { CAMPAIGN_QUOTA, levelDeal } from "./packs.ts";
import type { Packs } from "./packs.ts";
import { readWins } from "./progress.ts";
import { makeTicket, parseTicket } from "./tickets.ts";
import type { Ticket } from "./tickets.ts";

interface Needs {
  readonly core: GameCore;
  readonly sessions: Sessions;
  readonly settlement: Settlement;
}

/** A page ends once it has this many characters, so that writing it out holds up nobody. */
const PAGE_CHARACTERS = 200_000;
/** Per player, in pages: 120 MB, which is twice the largest catalogue. */
const DOWNLOAD_LIMIT: Limit = { name: "offline-download", points: 600, seconds: 600 };
/** Per player. A week's games go up at once, and more only have to wait. */
const UPLOAD_LIMIT: Limit = { name: "offline-upload", points: 600, seconds: 600 };
const ACTION_LIMIT: Limit = { name: "offline-actions", points: 120_000, seconds: 600 };
/** Twice what the longest log of a built-in game has. A device throws away a game that is refused. */
const LOG_LIMITS: JsonLimits = { values: 80_000, structures: 80_000 };

export async function offlineRoutes(needs: Needs, packs: Packs): Promise<Route[]> {
  const { store, games, limits, clock } = needs.core;
  const secret = await storedSecret(store.db, "offline-tickets", () => randomBytes(32).toString("hex"));
  const offline = new OfflinePlay(needs, packs, secret);
  return [
    route({
      method: "get",
      path: "/v1/games/:game/packs/:pack/download",
      summary: "Download a page of the levels of a pack that may be played offline",
      access: "player",
      addressLimit: { ...START_LIMIT, name: "offline-download-address" },
      params: z.object({ game: slugSchema, pack: slugSchema }),
      query: downloadQuerySchema,
      reply: downloadSchema,
      async handle({ player, params, query }) {
        await limits.spend(DOWNLOAD_LIMIT, player.id);
        const download = await offline.download(games.pack(params.game, params.pack), query.from);
        await markPlayingOffline(store.db, player.id);
        return download;
      },
    }),
    route({
      method: "post",
      path: "/v1/offline-games",
      summary: "Hand in a game that was played offline, to be replayed and settled once",
      access: "player",
      addressLimit: { ...START_LIMIT, name: "offline-upload-address" },
      body: offlineGameSchema,
      bodyLimits: LOG_LIMITS,
      reply: sessionInfoSchema,
      async handle({ player, body }) {
        if (body.playerId !== player.id) throw new ApiError("offline.other_player");
        await limits.spend(UPLOAD_LIMIT, player.id);
        await limits.spend(ACTION_LIMIT, player.id, body.actions.length);
        spendFrames(player.id, body.actions.length);
        return infoOf(await offline.settle(body), clock.now());
      },
    }),
  ];
}

/** An uploaded action is stored like one that came over a socket, so it counts against the same day's allowance. */
function spendFrames(playerId: string, actions: number): void {
  const { frames } = accountShares.of(playerId);
  const now = performance.now();
  const waitMs = frames.borrow(now, 0);
  if (waitMs > 0) throw new ApiError("rate.limited", undefined, { retryAfterMs: Math.ceil(waitMs) });
  frames.borrow(now, actions);
}

/** Hands levels out to devices, and settles the games that come back. */
class OfflinePlay {
  readonly #needs: Needs;
  readonly #packs: Packs;
  readonly #secret: string;

  constructor(needs: Needs, packs: Packs, secret: string) {
    this.#needs = needs;
    this.#packs = packs;
    this.#secret = secret;
  }

  async download(pack: Pack, from: number): Promise<Download> {
    if (!pack.offline) throw new ApiError("offline.not_allowed");
    const { store, games } = this.#needs.core;
    const { game, name, requires, unlock } = pack;
    const { rulesVersion } = game;
    const { revision } = games.offer;
    const terms = {
      game: game.name,
      rulesVersion,
      pack: name,
      requires: requires && { ...requires, levelCount: games.pack(game.name, requires.pack).levels.length },
    };
    const ticketFor = ({ id, number, content, par, stars }: PackLevel): string => {
      const after = unlock === "all" ? null : (pack.levels[number - 2]?.id ?? null);
      return makeTicket(this.#secret, { ...terms, id, number, content, par, stars, after });
    };
    const levels: OfflineLevel[] = [];
    let characters = 0;
    for await (const level of paced(pack.levels.slice(from - 1))) {
      const { content: _content, ...info } = level;
      const position = { ...layOut(game, { level: await readLevel(store.db, level) }) };
      levels.push({ ...info, position, ticket: ticketFor(level) });
      characters += JSON.stringify(levels.at(-1)).length;
      if (characters >= PAGE_CHARACTERS) break;
    }
    const next = from + levels.length <= pack.levels.length ? from + levels.length : null;
    return { revision, rulesVersion, pack: summarizePack(pack), levels, next };
  }

  async settle(played: OfflineGame): Promise<SessionRow> {
    const { core, settlement } = this.#needs;
    const { id, playerId, actions } = played;
    const earlier = await this.#settled(played);
    if (earlier) return earlier;
    const ticket = parseTicket(this.#secret, played.ticket);
    if (ticket === null)
      throw new ApiError("offline.invalid", "Its ticket is not one that this server made.");
    const game = core.games.rulesOf({ game: ticket.game, rules_version: ticket.rulesVersion });
    const deal = levelDeal({ hints: false }, ticket, await readLevel(core.store.db, ticket));
    const row = offlineRow({ id, playerId, mode: "campaign", deal, level: ticket }, game, core.clock.now());
    const { state, log } = await replay(game, row, actions);
    if (!(await this.#wasOpen(playerId, ticket)))
      throw new ApiError(
        "level.locked",
        `Level ${ticket.number} of "${ticket.pack}" is not open to you yet.`,
      );
    await core.limits.spend(CAMPAIGN_QUOTA, playerId);
    return settlement.settle(row, game, state, log).catch(async (error: unknown) => {
      // A repeat of this request may have got there first.
      const settled = await this.#settled(played);
      if (settled) return settled;
      throw error;
    });
  }

  async #settled({ id, playerId }: OfflineGame): Promise<SessionRow | undefined> {
    const row = await this.#needs.sessions.find(id);
    if (row && row.player_id !== playerId) throw new ApiError("offline.other_player");
    return row;
  }

  /** In the pack as it was downloaded, or else as it is now. */
  async #wasOpen(player_id: string, { game, pack, id, after, requires }: Ticket): Promise<boolean> {
    const { store, games } = this.#needs.core;
    const wins = await readWins(store.db, { player_id, game, pack });
    if (wins.has(id) || (after === null ? wins.size > 0 || !requires : wins.has(after))) return true;
    if (after === null && requires) {
      const required = await readWins(store.db, { player_id, game, pack: requires.pack });
      const levels = [...required.keys()].map((each, index) => ({ id: each, number: index + 1 }));
      if (isMet(requires, { ...earnedIn({ levels }, required), levelCount: requires.levelCount }))
        return true;
    }
    const now = games.offer.games.get(game)?.packs.get(pack);
    const [progress] = await this.#packs.progress(player_id, now ? [now] : []);
    return progress?.levels.some((level) => level.id === id && level.unlocked) ?? false;
  }
}

/** Throws unless every action is legal, and the last one ends the game. */
async function replay(
  game: Game,
  row: SessionRow,
  actions: readonly unknown[],
): Promise<{ state: SessionState; log: LogEntry[] }> {
  const terms = termsOf(row);
  const log: LogEntry[] = [];
  const refused = (seq: number, code: string): ApiError =>
    new ApiError("offline.invalid", `Its action ${seq} is refused: ${code}.`);
  let state = beginSession(game, terms, layOut(game, dealOf(row).source));
  for await (const data of paced(actions)) {
    const seq = state.seq + 1;
    const action = parseAction(game, data);
    if (action === null) throw refused(seq, "action.malformed");
    const entry = { action, at: 0 };
    const step = advance(game, terms, state, seq, entry);
    if (!step.ok) throw refused(seq, step.code);
    log.push(entry);
    ({ state } = step);
  }
  if (state.ending === null) throw new ApiError("offline.invalid", "Its actions do not finish the game.");
  return { state, log };
}
