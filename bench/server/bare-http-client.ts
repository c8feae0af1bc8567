import { connect } from "node:net";
import type { Socket } from "node:net";
import type { SignedIn } from "../../shared/protocol/accounts.ts";
import type { Admission } from "../../shared/protocol/sessions.ts";
import type { Enrol } from "./contender.ts";

const HOLDER = "benchmark";
/** As a proxy would, it shares some connections among all the players. A proxy would open more before it let one wait. */
const CONNECTIONS = 400;
/** Each reply is copied out at once, so all connections read into this. */
const buffer = Buffer.alloc(64 * 1024);

interface Exchange {
  readonly request: string;
  answer(body: string): void;
}

const idle: Connection[] = [];
const waiting: Exchange[] = [];
let opened = 0;

/** One request at a time, to a server that gives each reply's length. */
class Connection {
  readonly #socket: Socket;
  #exchange: Exchange | undefined;
  #reply = "";

  constructor({ hostname, port }: URL) {
    const onread = { buffer, callback: (bytes: number) => this.#read(buffer.toString("latin1", 0, bytes)) };
    this.#socket = connect({ host: hostname, port: Number(port), noDelay: true, onread });
  }

  next(): void {
    this.#exchange = waiting.shift();
    if (this.#exchange === undefined) idle.push(this);
    else this.#socket.write(this.#exchange.request);
  }

  #read(text: string): true {
    const reply = (this.#reply += text);
    const bodyAt = reply.indexOf("\r\n\r\n") + 4;
    const length = /content-length: (\d+)\r/i.exec(reply)?.[1];
    if (bodyAt < 4 || reply.length - bodyAt !== Number(length)) return true;
    this.#reply = "";
    this.#exchange!.answer(reply.slice(bodyAt));
    this.next();
    return true;
  }
}

function post(server: URL, path: string, token: string, body: string): Promise<string> {
  const request =
    `POST ${path} HTTP/1.1\r\nauthorization: Bearer ${token}\r\ncontent-type: application/json\r\n` +
    `Host: ${server.host}\r\nConnection: keep-alive\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
  return new Promise((answer) => {
    waiting.push({ request, answer });
    // In rotation, so that the server closes none for being idle.
    if (idle.length > 0) idle.shift()!.next();
    else if (opened++ < CONNECTIONS) new Connection(server).next();
  });
}

/** Sends what `http-client.ts` sends, without Node's HTTP client, which takes more of a core than the server does. */
export const enrol = (async (url) => {
  const server = new URL(url);
  const { token } = JSON.parse(await post(server, "/v1/auth/guest", "", "{}")) as SignedIn;
  return async () => {
    const start = JSON.stringify({ game: "klondike", mode: "ranked", holder: HOLDER, transport: "http" });
    const { session } = JSON.parse(await post(server, "/v1/sessions", token, start)) as Admission;
    const path = `/v1/sessions/${session.id}/actions`;
    let seq = 0;
    return {
      async act() {
        const batch = `{"seq":${++seq},"actions":[{"type":"draw"}],"holder":"${HOLDER}"}`;
        const reply = await post(server, path, token, batch);
        if (!reply.startsWith(`{"seq":${seq},`)) throw new Error(`A draw failed: ${reply}`);
      },
    };
  };
}) satisfies Enrol;
