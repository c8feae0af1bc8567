import type { Presence } from "@colyseus/core";
import { matchTopic } from "../../../rooms/match-room.ts";
import type { MatchPoll } from "../../../shared/protocol/matches.ts";
import { progressTopic } from "../../../shared/protocol/room.ts";
import type { Progress } from "../../../shared/protocol/room.ts";
import type { LongPoll } from "../../platform/http/long-polls.ts";
import { derivedId } from "../../platform/ids.ts";

/** A poll costs as much as several actions, so the moves within this time share one. */
const PROGRESS_EVERY_MS = 500;
/** Reading the progress afresh may replay logs, so it is kept while a balancer sends the polls elsewhere. */
const KEPT_MS = 60_000;

/** What this node has heard of one match, for the polls that wait on it. Like a room, it never holds a position. */
export class MatchWatch {
  readonly opened: Promise<void>;
  readonly #presence: Presence;
  readonly #id: string;
  readonly #progress = new Map<string, MatchPoll["progress"][number]>();
  readonly #listeners = new Set<() => void>();
  #version = -1;
  #usedAt = performance.now();

  readonly #onProgress = ({ playerId, progress, moves, score }: Progress): void => {
    this.#progress.set(playerId, { playerId, progress, moves, score });
    for (const listener of this.#listeners) listener();
  };

  constructor(presence: Presence, id: string, readProgress: () => Promise<Progress[]>) {
    this.#presence = presence;
    this.#id = id;
    this.opened = this.#open(readProgress);
  }

  /** Listens before it reads, so that nothing falls between the two. */
  async #open(readProgress: () => Promise<Progress[]>): Promise<void> {
    await this.#presence.subscribe(matchTopic(this.#id), this.catchUp);
    await this.#presence.subscribe(progressTopic(this.#id), this.#onProgress);
    for (const stored of await readProgress())
      if (!this.#progress.has(stored.playerId)) this.#onProgress(stored);
  }

  readonly catchUp = (version: number): void => {
    if (version <= this.#version) return;
    this.#version = version;
    for (const listener of this.#listeners) listener();
  };

  get version(): number {
    return this.#version;
  }

  get waiting(): number {
    return this.#listeners.size;
  }

  get isUnused(): boolean {
    return this.waiting === 0 && performance.now() - this.#usedAt > KEPT_MS;
  }

  /** The progress, and a name for it and a version of the match that is the same on every node. */
  standingAt(version: number): Pick<MatchPoll, "progress" | "cursor"> {
    this.#usedAt = performance.now();
    const progress = [...this.#progress.values()].sort((a, b) => (a.playerId < b.playerId ? -1 : 1));
    return { progress, cursor: `${version}.${derivedId(JSON.stringify(progress))}` };
  }

  /** Until the match or its progress is no longer what `cursor` names, or the poll ends. */
  async wait(cursor: string, poll: LongPoll): Promise<void> {
    const earliest = performance.now() + PROGRESS_EVERY_MS;
    let timer: NodeJS.Timeout | undefined;
    const check = (): void => {
      if (!cursor.startsWith(`${this.#version}.`)) poll.end();
      else if (timer === undefined && cursor !== this.standingAt(this.#version).cursor)
        timer = setTimeout(poll.end, Math.max(0, earliest - performance.now()));
    };
    this.#listeners.add(check);
    check();
    await poll.ended;
    clearTimeout(timer);
    this.#listeners.delete(check);
  }

  close(): void {
    this.#presence.unsubscribe(matchTopic(this.#id), this.catchUp);
    this.#presence.unsubscribe(progressTopic(this.#id), this.#onProgress);
  }
}
