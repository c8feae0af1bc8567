import { request as httpRequest } from "node:http";
import type { IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { json } from "node:stream/consumers";
import type { Command } from "commander";
import type { ErrorBody } from "../../shared/protocol/errors.ts";
import { storedKey } from "../operator/keys/main-key.ts";
import { StartupError } from "../platform/settings.ts";
import { settingsWith, withStore } from "./on-store.ts";

export interface ServerFlags {
  readonly url?: string;
  readonly data?: string;
}

const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** The server's own refusal. */
export class Refusal extends StartupError {
  readonly body: ErrorBody["error"];

  constructor(body: ErrorBody["error"]) {
    super(body.message);
    this.body = body;
  }
}

/** The operator's routes of a server that is running. */
export class RunningServer {
  readonly #url: string;
  readonly #key: string;

  private constructor(url: string, key: string) {
    this.#url = url;
    this.#key = key;
  }

  static addFlags(command: Command): Command {
    return command
      .option("--url <url>", "the server (default: this machine, on PORT or 2567)")
      .option(
        "--data <dir>",
        "the folder whose database has the operator key, unless FAIRDEAL_OPERATOR_KEY is set",
      );
  }

  static async find({ url, data }: ServerFlags): Promise<RunningServer> {
    const settings = settingsWith(data);
    const address = URL.parse(url?.trim() ?? `http://localhost:${settings.port}`);
    if (address === null || !/^https?:$/.test(address.protocol))
      throw new StartupError("--url: expected an address such as https://play.example.com");
    // This machine's key is not sent to another unless that is asked for.
    if (settings.operatorKey === undefined && data === undefined && !THIS_MACHINE.test(address.hostname))
      throw new StartupError(`The operator key of ${address.host} is needed. Set FAIRDEAL_OPERATOR_KEY.`);
    const key =
      settings.operatorKey ??
      (await withStore(settings, ({ db }) => storedKey(db)).catch((error: Error) => {
        throw new StartupError(`The operator key is needed. Set FAIRDEAL_OPERATOR_KEY. ${error.message}`);
      }));
    if (key === undefined) throw new StartupError("The operator key is needed. Set FAIRDEAL_OPERATOR_KEY.");
    return new RunningServer(address.origin + address.pathname.replace(/\/+$/, ""), key);
  }

  /** `path` follows `/v1/admin`. */
  async request<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    const headers = { Authorization: `Bearer ${this.#key}`, "Content-Type": "application/json" };
    // Not `fetch`, which stops waiting for an answer after five minutes. A large pack can take longer to prove.
    const send = this.#url.startsWith("https:") ? httpsRequest : httpRequest;
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      send(`${this.#url}/v1/admin${path}`, { method, headers }, resolve)
        .on("error", reject)
        .end(JSON.stringify(body));
    }).catch(({ message, code = message }: NodeJS.ErrnoException) => {
      throw new StartupError(
        `No server answered at ${this.#url} (${code}). Start one, or name it with --url.`,
      );
    });
    const reply = (await json(response).catch(() => null)) as Partial<ErrorBody> | null;
    if (response.statusCode === 200 && reply !== null) return reply as Reply;
    if (reply?.error?.message) throw new Refusal(reply.error);
    throw new StartupError(
      `${this.#url} answered ${response.statusCode}, but not as Fairdeal does. A proxy may limit a request's size or time; it is safe to run the command again.`,
    );
  }
}
