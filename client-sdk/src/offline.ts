import type { GameTypes, Rules } from "../../shared/contract/rules.ts";
import { atVersion } from "../../shared/contract/versions.ts";
import { earnedIn, isMet, progressIn } from "../../shared/levels/unlocking.ts";
import type { Wins } from "../../shared/levels/unlocking.ts";
import type { PackProgress } from "../../shared/protocol/campaigns.ts";
import type { PackInfo } from "../../shared/protocol/catalogue.ts";
import type { Download } from "../../shared/protocol/offline.ts";
import type { SessionInfo } from "../../shared/protocol/sessions.ts";
import { Api, path } from "./api.ts";
import type { CallOptions } from "./api.ts";
import { Campaigns } from "./campaigns.ts";
import { Emitter } from "./emitter.ts";
import { FairdealError } from "./error.ts";
import type { GameName, Games } from "./games.ts";
import { knownIdentity } from "./identity.ts";
import type { Identity } from "./identity.ts";
import { LocalReferee } from "./local-referee.ts";
import { lastPlayer, OfflineStore, rememberPlayer } from "./offline-store.ts";
import type { KnownProgress, ListedGame, StoredGame, StoredPack } from "./offline-store.ts";
import { pause } from "./retry.ts";
import { Session } from "./session.ts";
import type { Sessions } from "./sessions.ts";
import { ThinClient } from "./thin-client.ts";
import type { ConnectOptions } from "./thin-client.ts";

export interface UploadReport {
  /** The games that the server has now, with their scores and receipts. */
  readonly settled: SessionInfo[];
  /** Those that broke the rules, and have been thrown away. */
  readonly refused: { readonly id: string; readonly error: FairdealError }[];
}

export interface OfflineEvents {
  /** After each upload that settled or refused a game, whether or not it was asked for. */
  uploaded: UploadReport;
}

const RETRY_MS = { first: 2000, longest: 60_000 };

/** Packs that are played on the device. Their games are kept in `storage`, and uploaded whenever that is possible. */
export class Offline extends Emitter<OfflineEvents> {
  readonly #api: Api;
  readonly #sessions: Sessions;
  readonly #identity: Identity;
  readonly #stores = new Map<string, OfflineStore>();
  #uploads: Promise<unknown> = Promise.resolve();
  #retrying = false;

  /** @internal */
  constructor(api: Api, sessions: Sessions, identity: Identity) {
    super();
    this.#api = api;
    this.#sessions = sessions;
    this.#identity = identity;
    const { storage } = sessions;
    if (!storage) return;
    // A level that is won online opens the next one offline too.
    sessions.onOpened = (session) =>
      void session.finished.then(() => this.#learn(session.info)).catch(() => {});
    if (lastPlayer(storage, api.url) === null) return;
    rememberPlayer(storage, api.url, identity.player);
    this.#uploadSoon();
  }

  /** How many finished games the server does not have yet. */
  get pending(): number {
    return this.#sessions.storage ? this.#store.games.filter(({ stars }) => stars !== null).length : 0;
  }

  /** Stores a pack on the device, in place of any earlier copy. Games on that copy still count. */
  async download(game: GameName, pack: string, { signal }: CallOptions = {}): Promise<PackInfo> {
    this.#sessions.rulesOf(game);
    const store = this.#store;
    let pages: Download[] = [];
    for (let from: number | null = 1; from !== null;) {
      const route = path`/v1/games/${game}/packs/${pack}/download`;
      const page: Download = await this.#api.request("GET", route, { query: { from }, signal });
      [pages, from] = (pages[0] ?? page).revision === page.revision ? [[...pages, page], page.next] : [[], 1];
    }
    await this.#refresh(game, pack, signal);
    const { pack: summary, rulesVersion } = pages[0]!;
    const stored = { ...summary, rulesVersion, levels: pages.flatMap(({ levels }) => levels) };
    store.store(`pack/${game}/${pack}`, stored);
    store.store("packs", [...this.#otherPacks(game, pack), { game, pack }]);
    rememberPlayer(this.#sessions.storage!, this.#api.url, this.#identity.player);
    return infoOf(stored);
  }

  /** The packs that are on the device. */
  packs(): { game: string; pack: PackInfo }[] {
    return (this.#sessions.storage ? (this.#store.read("packs") ?? []) : []).flatMap(({ game, pack }) => {
      const stored = this.#store.read(`pack/${game}/${pack}`);
      return stored ? { game, pack: infoOf(stored) } : [];
    });
  }

  /** Frees a pack's room. Its games are still uploaded. */
  remove(game: string, pack: string): void {
    this.#store.remove(`pack/${game}/${pack}`);
    this.#store.remove(`progress/${game}/${pack}`);
    this.#store.keep("packs", this.#otherPacks(game, pack));
  }

  /** What the server was last known to have, with the games that wait to be uploaded. */
  progress(game: string, pack: string): PackProgress {
    return this.#progressIn(game, this.#pack(game, pack));
  }

  /** As `client.play` in the mode `campaign`, with no connection. */
  async play<Name extends GameName>(
    game: Name,
    { pack, level: wanted = "next" }: { readonly pack: string; readonly level?: number | "next" | undefined },
  ): Promise<Session<Games[Name]>> {
    const [id, holder] = [await this.#api.randomName(), await this.#api.randomName()];
    const stored = this.#pack(game, pack);
    const { levels, next, openSessionId: sessionId } = this.#progressIn(game, stored);
    if (sessionId !== null)
      throw new FairdealError("session.already_open", `Finish or resign your open game in ${pack} first.`, {
        sessionId,
      });
    const index = (wanted === "next" ? next : wanted) - 1;
    const level = stored.levels[index];
    if (!level) throw new FairdealError("level.unknown", `${pack} has the levels 1 to ${levels.length}.`);
    if (!levels[index]!.unlocked) throw new FairdealError("level.locked", `Level ${level.number} is locked.`);
    const { rulesVersion } = stored;
    const startedAt = this.#api.now();
    this.#store.keep("games", [...this.#store.games, { id, game, pack, levelId: level.id, stars: null }]);
    return this.#open({ id, game, pack, rulesVersion, level, startedAt, holder, actions: [], result: null });
  }

  /** A game that is still on the device, such as the `openSessionId` of `progress`. */
  async resume<T extends GameTypes = GameTypes>(id: string): Promise<Session<T>> {
    const holder = await this.#api.randomName();
    const game = this.#store.read(`game/${id}`);
    return game ? this.#open({ ...game, holder }) : this.#discard(id);
  }

  /**
   * Hands in every finished game, and learns what was won elsewhere. It happens by itself after each game and
   * on connecting, and is tried again while the server is out of reach. This call rejects in that case.
   */
  upload({ signal }: CallOptions = {}): Promise<UploadReport> {
    const upload = this.#uploads.then(() => this.#uploadAll(signal));
    this.#uploads = upload.catch(() => {});
    return upload;
  }

  get #store(): OfflineStore {
    const { storage } = this.#sessions;
    if (!storage)
      throw new FairdealError("client.missing_feature", "Offline play needs the option `storage`.");
    const { id } = this.#identity.player;
    if (!this.#stores.has(id)) this.#stores.set(id, new OfflineStore(storage, id));
    return this.#stores.get(id)!;
  }

  #otherPacks(game: string, pack: string): { game: string; pack: string }[] {
    return (this.#store.read("packs") ?? []).filter((each) => each.game !== game || each.pack !== pack);
  }

  #pack(game: string, pack: string): StoredPack {
    const stored = this.#store.read(`pack/${game}/${pack}`);
    if (stored === null) throw new FairdealError("client.not_downloaded", `${pack} is not on this device.`);
    return stored;
  }

  #gamesIn(game: string, pack: string): ListedGame[] {
    return this.#store.games.filter((each) => each.game === game && each.pack === pack);
  }

  #known(game: string, pack: string): KnownProgress {
    return this.#store.read(`progress/${game}/${pack}`) ?? { unlocked: false, wins: {} };
  }

  #winsIn(game: string, pack: string): Wins {
    const wins = new Map(Object.entries(this.#known(game, pack).wins));
    for (const { levelId, stars, deferred } of this.#gamesIn(game, pack)) {
      const best = wins.get(levelId);
      if (stars && !deferred && stars > (best?.stars ?? 0))
        wins.set(levelId, { score: null, ...best, stars });
    }
    return wins;
  }

  #progressIn(game: string, pack: StoredPack): PackProgress {
    const { name, requires } = pack;
    const required = requires && this.#store.read(`pack/${game}/${requires.pack}`);
    const met =
      this.#known(game, name).unlocked ||
      (required ? isMet(requires, earnedIn(required, this.#winsIn(game, required.name))) : !requires);
    const open = this.#gamesIn(game, name).find(({ stars }) => stars === null);
    return progressIn(pack, this.#winsIn(game, name), met, open?.id ?? null);
  }

  #open<T extends GameTypes>(game: StoredGame): Promise<Session<T>> {
    const latest = this.#sessions.rulesOf(game.game);
    const rules = atVersion(latest, game.rulesVersion) ?? latest;
    const referee = LocalReferee.of(this.#api, rules, this.#store, game, () => this.#uploadSoon());
    if (referee === null) return this.#discard(game.id);
    this.#store.keep(`game/${game.id}`, game);
    // The page may have closed between storing a game's end and listing it.
    if (game.result) this.#store.relist(game.id, { stars: game.result.stars! });
    const hold = {
      admission: referee.admission,
      holder: game.holder,
      match: null,
      kept: null,
      boosting: undefined,
    };
    return Session.open(referee, rules as Rules<T>, hold);
  }

  /** A game that cannot be played on must not keep its pack shut. */
  #discard(id: string): never {
    this.#store.relist(id, null);
    throw new FairdealError("session.not_found", "This device has no such game, or its copy is damaged.");
  }

  /** Notes a win that the server has accepted. */
  #learn({ game, pack, levelId, result }: SessionInfo): void {
    const known = pack === null ? null : this.#store.read(`progress/${game}/${pack}`);
    if (!known || !result?.stars || result.status !== "accepted") return;
    const { stars = 0, score = null } = known.wins[levelId!] ?? {};
    const best = { stars: Math.max(stars, result.stars), score: Math.max(score ?? -Infinity, result.score) };
    this.#store.keep(`progress/${game}/${pack}`, { ...known, wins: { ...known.wins, [levelId!]: best } });
  }

  async #refresh(game: string, pack: string, signal: CallOptions["signal"]): Promise<void> {
    const { unlocked, levels } = await new Campaigns(this.#api).progress(game, pack, { signal });
    // The server speaks only of the levels that the pack has now, and the device may have others.
    const wins = { ...this.#known(game, pack).wins };
    for (const { id, stars, bestScore } of levels) {
      if (stars > 0) wins[id] = { stars, score: bestScore };
      else delete wins[id];
    }
    this.#store.keep(`progress/${game}/${pack}`, { unlocked, wins });
  }

  #uploadSoon(): void {
    if (this.#retrying) return void this.upload().catch(() => {});
    this.#retrying = true;
    const untilDone = async (signal: NonNullable<CallOptions["signal"]>): Promise<void> => {
      for (let waitMs = RETRY_MS.first; ; waitMs = Math.min(2 * waitMs, RETRY_MS.longest)) {
        const failure = await this.upload({ signal }).then(
          () => null,
          (error: FairdealError) => error,
        );
        if (this.pending === 0 || (failure === null && !this.#store.games.some(isDue))) return;
        await pause(Math.max(waitMs, failure?.retryAfterMs ?? 0), signal);
      }
    };
    this.#api
      .during([], untilDone)
      .catch(() => {})
      .finally(() => (this.#retrying = false));
  }

  async #uploadAll(signal: CallOptions["signal"]): Promise<UploadReport> {
    const report: UploadReport = { settled: [], refused: [] };
    const store = this.#store;
    // A client that began with no network may not have got its first token.
    if (this.#api.token === undefined) await this.#api.renewToken?.();
    const finished = store.games.filter(({ stars }) => stars !== null);
    try {
      // Those that were turned away before come last, since one of the others may open their level.
      for (const game of [...finished.filter(isDue), ...finished.filter((each) => !isDue(each))])
        await this.#uploadOne(game, report, signal);
      for (const { game, pack } of store.read("packs") ?? []) {
        await this.#refresh(game, pack, signal).catch((error: FairdealError) => {
          // The pack has been retired, and can still be played here.
          if (error.status !== 404) throw error;
        });
      }
    } finally {
      if (report.settled.length + report.refused.length > 0) this.emit("uploaded", report);
    }
    return report;
  }

  async #uploadOne(
    { id, stars }: ListedGame,
    report: UploadReport,
    signal: CallOptions["signal"],
  ): Promise<void> {
    const store = this.#store;
    const game = store.read(`game/${id}`);
    if (game === null) return store.relist(id, null);
    try {
      const body = {
        id,
        playerId: this.#identity.player.id,
        ticket: game.level?.ticket,
        actions: game.actions,
      };
      const info = await this.#api.request<SessionInfo>("POST", "/v1/offline-games", { body, signal });
      this.#learn(info);
      report.settled.push(info);
    } catch (caught) {
      const error = caught as FairdealError;
      const isLocked = error.code === "level.locked";
      if ((isLocked && stars) || error.code === "rules.withdrawn" || error.code === "server.error")
        return store.relist(id, { deferred: true });
      if (
        !isLocked &&
        error.code !== "offline.invalid" &&
        error.code !== "request.invalid" &&
        error.code !== "request.too_large"
      )
        throw error;
      report.refused.push({ id, error });
    }
    store.relist(id, null);
  }
}

function isDue({ stars, deferred }: ListedGame): boolean {
  return stars !== null && !deferred;
}

function infoOf({ rulesVersion: _version, levels, ...summary }: StoredPack): PackInfo {
  return { ...summary, levels: levels.map(({ position: _position, ticket: _ticket, ...level }) => level) };
}

/** @internal As `signIn`, for the player who last used this storage, without asking the server. */
export function signInOffline(url: string, options: ConnectOptions): [Api, Identity] {
  const api = new Api(url, options.token, options.transport, options.sockets);
  const player = options.storage && lastPlayer(options.storage, api.url);
  if (!player)
    throw new FairdealError("client.not_downloaded", "No pack has been downloaded to this storage.");
  return [api, knownIdentity(api, player, options)];
}

/** As `connect`, for a start with no network. It is the player who last connected with this `storage`. */
export function connectOffline(url: string, options: ConnectOptions): ThinClient {
  return new ThinClient(...signInOffline(url, options), options);
}
