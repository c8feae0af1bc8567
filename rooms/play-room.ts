import type { Client } from "@colyseus/core";
import { CLOSE, progressTopic } from "../shared/protocol/room.ts";
import type { SessionState } from "../shared/session/session.ts";
import type { ActSocket, ClaimedSession } from "./ports.ts";
import { QuietRoom } from "./quiet-room.ts";
import { Referee } from "./referee.ts";
import type { GameKit } from "./referee.ts";

export interface PlayRoomOptions {
  readonly session: ClaimedSession;
  readonly state: SessionState;
  readonly holder: string;
  readonly kit: GameKit;
  /** `error` is what closed the room, if a fault did. */
  readonly onClosed: (error: unknown) => void;
}

export interface PlaySeat {
  readonly holder: string;
}

/** An empty room stays this long, so that a dropped connection comes back without a replay. */
const LINGER_MS = 20_000;

/** The state for a connection that is being closed. */
const NOTHING = new Uint8Array();

/** One session of one game for one player: who is connected to it. Its `Referee` does the playing. */
export class PlayRoom extends QuietRoom<object, PlaySeat> {
  override autoDispose = false;

  #referee!: Referee;
  #onClosed: PlayRoomOptions["onClosed"] | null = null;
  #playerId = "";
  #holder = "";
  #player: Client | null = null;
  #linger: NodeJS.Timeout | undefined;

  override onCreate({ session, state, holder, kit, onClosed }: PlayRoomOptions): void {
    const { presence } = this;
    const { matchId } = session;
    this.#playerId = session.playerId;
    this.#holder = holder;
    this.#onClosed = onClosed;
    this.#referee = new Referee(session, state, kit, {
      report: (progress) => presence.publish(progressTopic(matchId!), progress),
      finished: () => this.closeWith(CLOSE.finished),
      interrupted: (code, error) => this.closeWith(CLOSE.reconnect, code, error),
    });
    // Colyseus asks for the whole state only if a room has one. The referee sends the patches.
    this.state = {};
    this.setSerializer({
      id: "schema",
      handshake: () => kit.format.handshake,
      getFullState: (client) =>
        (client === this.#player ? this.#referee.connect(socketOf(client!)) : null) ?? NOTHING,
      reset() {},
      applyPatches: () => false,
    });
  }

  /** Apart from `onCreate`, during which a room cannot close. */
  open(): void {
    this.#awaitPlayer();
    this.#referee.start();
  }

  get referee(): Pick<Referee, "stored" | "checkClock"> {
    return this.#referee;
  }

  /** Gives the session to a tab or device, and tells any other that had it. */
  handTo(holder: string): void {
    this.#linger?.refresh();
    if (holder === this.#holder) return;
    this.#holder = holder;
    for (const client of this.clients.slice()) this.kickClient(client.sessionId, CLOSE.takenOver);
  }

  override onJoin(client: Client, _options: unknown, seat: PlaySeat): void {
    if (seat.holder !== this.#holder) return client.leave(CLOSE.takenOver);
    for (const other of this.clients.slice()) {
      if (other !== client) this.kickClient(other.sessionId, CLOSE.reconnect, "session.reconnected");
    }
    clearTimeout(this.#linger);
    this.#linger = undefined;
    this.#player = client;
    const referee = this.#referee;
    socketOf(client).playerId = this.#playerId;
    socketOf(client).onAct = (json) => referee.act(client, json);
  }

  override onLeave(client: Client): void {
    socketOf(client).onAct = null;
    if (this.clients.length === 0 && this.#onClosed !== null) this.#awaitPlayer();
  }

  #awaitPlayer(): void {
    this.#linger ??= setTimeout(() => this.closeWith(CLOSE.reconnect), LINGER_MS);
  }

  protected override closeWith(code: number, reason?: string, error?: unknown): void {
    const onClosed = this.#onClosed;
    if (onClosed === null) return;
    this.#onClosed = null;
    clearTimeout(this.#linger);
    this.#referee.stop();
    onClosed(error);
    super.closeWith(code, reason);
  }
}

function socketOf(client: Client): ActSocket {
  return client.ref as unknown as ActSocket;
}
