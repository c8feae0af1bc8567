import { createHash } from "node:crypto";
import type { Game } from "../../../shared/contract/game.ts";
import type { Progress, Publication, Revision } from "../../../shared/protocol/catalogue.ts";
import { gather } from "../../platform/http/upload.ts";
import { derivedId } from "../../platform/ids.ts";
import { pace } from "../../platform/pacing/pace.ts";
import type { Offer } from "../catalogue/offer.ts";
import { offerOf, outlineOfNothingPublished } from "../catalogue/outline.ts";
import type { Outline } from "../catalogue/outline.ts";
import {
  digestAtStart,
  latestRevision,
  readEditions,
  readOutline,
  storeRevision,
} from "../catalogue/revisions.ts";
import { documentText, storeLevels } from "../catalogue/stored-levels.ts";
import type { GameCore } from "../core.ts";
import { changesBetween } from "./changes.ts";
import { assignEditions } from "./editions.ts";
import { Examination, noFindings } from "./examination.ts";
import type { Examined } from "./examination.ts";
import { ProgressBoard } from "./progress.ts";
import { sameJson } from "./terms.ts";
import { Threads } from "./threads.ts";

export interface PublishOptions {
  readonly origin: Revision["origin"];
  readonly dryRun?: boolean;
  readonly note?: string | undefined;
  /** Of the request, if it came over HTTP. */
  readonly address?: string | undefined;
  /** The name under which its progress can be read. */
  readonly progress?: string | undefined;
}

/** Tells the other nodes at once. Each also looks by itself, in case it missed that. */
const PUBLISHED_TOPIC = "catalogue:published";
const FOLLOW_EVERY_MS = 2000;
/** Levels are stored with every setting spelled out, so a document can come back far longer than it was sent. */
const MAX_STORED_BYTES = 2 ** 30;
const HASHED_AT_ONCE = 2 ** 20;

async function hashOf(bytes: Uint8Array): Promise<string> {
  const hash = createHash("sha256");
  for (let from = 0; from < bytes.length; from += HASHED_AT_ONCE) {
    await pace();
    hash.update(bytes.subarray(from, from + HASHED_AT_ONCE));
  }
  return hash.digest("hex");
}

/** The order of games, presets, packs and leagues counts, since menus follow it. That of other keys does not. */
function isSameOutline(a: Outline, b: Outline): boolean {
  const names = ({ games, leagues = {} }: Outline): unknown => [
    Object.entries(games).map(([game, { presets = {}, packs = {} }]) => [
      game,
      Object.keys(presets),
      Object.keys(packs),
    ]),
    Object.keys(leagues),
  ];
  return sameJson([names(a), a], [names(b), b]);
}

/** Publishes revisions, and keeps this node on the latest. */
export class Publisher {
  readonly #core: GameCore;
  readonly #games: readonly Game[];
  readonly #threads: Threads;
  readonly #progress: ProgressBoard;
  #findings = noFindings();
  /** One publication at a time, so that a repeated request finds its work done. */
  #latest: Promise<unknown> = Promise.resolve();

  private constructor(core: GameCore, progress: ProgressBoard) {
    this.#core = core;
    this.#games = core.games.modules.map(({ game }) => game);
    this.#threads = new Threads(core);
    this.#progress = progress;
  }

  static async open(core: GameCore): Promise<Publisher> {
    const { jobs, realtime, log } = core;
    const publisher = new Publisher(core, await ProgressBoard.open(core));
    await realtime.presence.subscribe(PUBLISHED_TOPIC, (revision: number) => {
      if (revision > core.games.offer.revision)
        publisher
          .#follow()
          .catch((error: unknown) => log.warn({ err: error }, "could not read the catalogue"));
    });
    await publisher.#follow();
    jobs.add({ name: "catalogue", everyMs: FOLLOW_EVERY_MS, shared: false, run: () => publisher.#follow() });
    return publisher;
  }

  /** Resolves once the revision is in force on this node. A faulty document throws, and changes nothing. */
  publish(bytes: Uint8Array, options: PublishOptions): Promise<Publication> {
    const done = this.#latest.then(() => this.#publish(bytes, options));
    this.#latest = done.catch(() => {}).then(() => this.#progress.end(options.progress));
    return done;
  }

  /** Publishes an earlier revision's document again, so its presets and levels get their boards back. */
  async rollBack(revision: number, options: Omit<PublishOptions, "origin">): Promise<Publication> {
    const note = [`Back to revision ${revision}.`, options.note].filter(Boolean).join(" ");
    return this.publish(await gather(await this.document(revision), MAX_STORED_BYTES), {
      ...options,
      origin: "rollback",
      note,
    });
  }

  /** As JSON, in pieces. By default the one in force. */
  async document(revision?: number): Promise<AsyncGenerator<string>> {
    const { db } = this.#core.store;
    return documentText(db, await this.#outline(revision ?? (await latestRevision(db))));
  }

  progress(name: string): Progress {
    return this.#progress.read(name);
  }

  async close(): Promise<void> {
    await this.#threads.close();
    await this.#latest;
  }

  async #outline(revision: number): Promise<Outline> {
    return revision === 0
      ? outlineOfNothingPublished(this.#games)
      : readOutline(this.#core.store.db, revision);
  }

  async #follow(): Promise<void> {
    const { games, store } = this.#core;
    const revision = await latestRevision(store.db);
    if (revision <= games.offer.revision) return;
    const outline = await readOutline(store.db, revision);
    await pace();
    games.adopt(offerOf(this.#games, revision, outline, await readEditions(store.db)));
  }

  async #publish(bytes: Uint8Array, options: PublishOptions): Promise<Publication> {
    const { games } = this.#core;
    // Under other rules, its levels must be proven again.
    const digest = derivedId(await hashOf(bytes), ...games.rulesKeys);
    const report = this.#progress.reporter(options.progress);
    const examination = new Examination(this.#core, this.#threads, this.#findings, report);
    const { measured } = examination;
    const nothing = (): Publication => ({
      revision: games.offer.revision,
      published: false,
      changes: [],
      warnings: [],
      measured,
    });
    if ((await this.#baseFor(digest, options)) === null) return nothing();

    const examined = await examination.run(bytes).finally(() => (this.#findings = examination.findings));
    if (!options.dryRun) {
      report({ step: "storing", done: 0, total: 1 });
      await storeLevels(this.#core.store.db, examined.newLevels);
    }
    // Again whenever another node has published first.
    for (;;) {
      const before = await this.#baseFor(digest, options);
      if (before === null) return nothing();
      const outcome = await this.#putInForce(before, examined, digest, options);
      if (outcome !== null) return { ...outcome, warnings: [...examined.warnings], measured };
    }
  }

  /** The revision to build on. Null at a start whose document is unchanged, which must not undo later publications. */
  async #baseFor(digest: string, { origin }: PublishOptions): Promise<Offer | null> {
    const { games, store } = this.#core;
    await this.#follow();
    const { offer } = games;
    if (origin !== "start" || (await digestAtStart(store.db)) !== digest) return offer;
    await this.#follow();
    return null;
  }

  /** Null if the next number has been taken. */
  async #putInForce(
    before: Offer,
    examined: Examined,
    digest: string,
    { origin, dryRun, note, address }: PublishOptions,
  ): Promise<Pick<Publication, "revision" | "published" | "changes"> | null> {
    const { games, store, clock, realtime, log } = this.#core;
    const { outline, editions } = assignEditions(games, examined);
    const revision = before.revision + 1;
    // Each of these steps goes through every level.
    await pace();
    const after = offerOf(this.#games, revision, outline, [...(await readEditions(store.db)), ...editions]);
    await pace();
    const changes = changesBetween(before, after);
    await pace();
    const isSame =
      origin !== "start" &&
      changes.length === 0 &&
      isSameOutline(outline, await this.#outline(before.revision));
    if (dryRun || isSame) return { revision: before.revision, published: false, changes };

    const record = { revision, at: clock.now(), origin, note: note || null, changes };
    if (!(await storeRevision(store, { ...record, digest, outline, editions, address }))) return null;
    games.adopt(after);
    realtime.presence.publish(PUBLISHED_TOPIC, revision);
    log.info({ revision, changes: changes.length }, "published the catalogue");
    return { revision, published: true, changes };
  }
}
