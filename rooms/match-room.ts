import type { Client } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import type { MatchInfo } from "../shared/protocol/matches.ts";
import { CLOSE, progressTopic } from "../shared/protocol/room.ts";
import type { Progress } from "../shared/protocol/room.ts";
import { QuietRoom, socketOf } from "./colyseus/quiet-room.ts";
import type { Seated } from "./ports.ts";

/** The stored match, as its room needs it. */
export interface MatchSource {
  /** `live` is false once nothing more will happen that a room should tell. */
  read(): Promise<{ info: MatchInfo; live: boolean }>;
  /** Of the sessions that are under way. */
  progress(): Promise<Progress[]>;
  arrived(playerId: string, connection: string): Promise<void>;
  departed(playerId: string, connection: string): Promise<void>;
}

export interface MatchRoomOptions {
  readonly matchId: string;
  readonly source: MatchSource;
  readonly report: (error: unknown) => void;
  readonly onClosed: () => void;
}

export interface MatchViewer {
  readonly playerId: string;
}

/** A few tabs and devices, and sockets that have died unnoticed. */
const SOCKETS_PER_VIEWER = 4;

const LiveProgress = schema({ progress: t.float64(), moves: t.uint16(), score: t.number() }, "LiveProgress");
const MatchState = schema({ match: t.string(), progress: t.map(LiveProgress) }, "MatchState");

/** Carries a match's new version. */
export function matchTopic(matchId: string): string {
  return `match:${matchId}`;
}

/** This node's copy of a stored match, for the sockets here. It holds progress, and never a position. */
export class MatchRoom extends QuietRoom<InstanceType<typeof MatchState>, MatchViewer> {
  #options!: MatchRoomOptions;
  #info: MatchInfo | undefined;
  #closed = false;

  readonly #onVersion = (version: number): void => void this.catchUp(version);

  readonly #onProgress = ({ playerId, progress, moves, score }: Progress): void => {
    const shown = this.state.progress.get(playerId) ?? new LiveProgress();
    this.state.progress.set(playerId, shown.assign({ progress, moves, score }));
    this.broadcastPatch();
  };

  override onCreate(options: MatchRoomOptions): void {
    this.#options = options;
    this.state = new MatchState();
  }

  /** Listens before it reads, so that nothing falls between the two. */
  async open(): Promise<void> {
    const { matchId, source } = this.#options;
    await this.presence.subscribe(matchTopic(matchId), this.#onVersion);
    await this.presence.subscribe(progressTopic(matchId), this.#onProgress);
    for (const stored of await source.progress()) {
      if (!this.state.progress.has(stored.playerId)) this.#onProgress(stored);
    }
    await this.#refresh();
  }

  async catchUp(version: number): Promise<void> {
    if (version > (this.#info?.version ?? -1)) await this.#refresh().catch(this.#options.report);
  }

  async #refresh(): Promise<void> {
    const { info, live } = await this.#options.source.read();
    if (this.#closed || info.version <= (this.#info?.version ?? -1)) return;
    this.#info = info;
    this.state.match = JSON.stringify(info);
    this.broadcastPatch();
    if (!live) {
      this.#closed = true;
      return this.closeWith(CLOSE.finished);
    }
    // A player with two sockets is marked away when one closes, perhaps on another node.
    for (const { playerId, connected } of info.players) {
      const client = connected ? undefined : this.#socketsOf(playerId).at(-1);
      if (client) await this.#tell("arrived", client);
    }
  }

  override async onJoin(client: Client, _options: unknown, seat: MatchViewer & Seated): Promise<void> {
    if (!socketOf(client).admit(seat.bearer)) return;
    for (const oldest of this.#socketsOf(seat.playerId).slice(0, -SOCKETS_PER_VIEWER)) {
      this.kickClient(oldest.sessionId, CLOSE.takenOver);
    }
    await this.#tell("arrived", client);
  }

  override async onLeave(client: Client): Promise<void> {
    if (!this.#closed) await this.#tell("departed", client);
  }

  async #tell(event: "arrived" | "departed", client: Client): Promise<void> {
    const { playerId } = client.auth as MatchViewer;
    if (!this.#info?.players.some((player) => player.playerId === playerId)) return;
    await this.#options.source[event](playerId, client.sessionId).catch(this.#options.report);
  }

  #socketsOf(playerId: string): Client[] {
    return this.clients.filter((client) => client.auth?.playerId === playerId);
  }

  /** Once play has begun, presence decides nothing, and a commit per socket would slow a shutdown. */
  override onBeforeShutdown(): void {
    if (this.#info?.phase !== "lobby" && this.#info?.phase !== "countdown") this.#closed = true;
    super.onBeforeShutdown();
  }

  override onDispose(): void {
    const { matchId, onClosed } = this.#options;
    this.#closed = true;
    onClosed();
    this.presence.unsubscribe(matchTopic(matchId), this.#onVersion);
    this.presence.unsubscribe(progressTopic(matchId), this.#onProgress);
  }
}
