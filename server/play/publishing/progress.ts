import type { Progress } from "../../../shared/protocol/catalogue.ts";
import type { Core } from "../../platform/core.ts";

const TOPIC = "catalogue:progress";
const REPORT_EVERY_MS = 200;
/** A node that is killed never says that its publication has ended. */
const MAX_KEPT = 100;
const NONE: Progress = { step: "none", done: 0, total: 0 };

type Report = readonly [name: string, progress: Progress];

/** How far each publication has come. Every node hears it, since a proxy may ask any of them. */
export class ProgressBoard {
  readonly #core: Pick<Core, "realtime">;
  readonly #latest = new Map<string, Progress>();

  private constructor(core: Pick<Core, "realtime">) {
    this.#core = core;
  }

  static async open(core: Pick<Core, "realtime">): Promise<ProgressBoard> {
    const board = new ProgressBoard(core);
    await core.realtime.presence.subscribe(TOPIC, ([name, progress]: Report) => {
      if (board.#latest.size >= MAX_KEPT) board.#latest.clear();
      if (progress.step === "none") board.#latest.delete(name);
      else board.#latest.set(name, progress);
    });
    return board;
  }

  read(name: string): Progress {
    return this.#latest.get(name) ?? NONE;
  }

  reporter(name: string | undefined): (progress: Progress) => void {
    let sentAt = -Infinity;
    return (progress) => {
      if (name === undefined) return;
      if (progress.step === this.read(name).step && performance.now() - sentAt < REPORT_EVERY_MS) return;
      sentAt = performance.now();
      this.#send([name, progress]);
    };
  }

  end(name: string | undefined): void {
    if (name !== undefined) this.#send([name, NONE]);
  }

  #send(report: Report): void {
    this.#core.realtime.presence.publish(TOPIC, report);
  }
}
