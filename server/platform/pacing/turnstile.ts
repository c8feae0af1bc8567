/** Lets a crowd through in order, so many in each turn of the event loop. Below that number, nobody waits. */
export class Turnstile {
  readonly #perTurn: number;
  readonly #waiting: (() => void)[] = [];
  /** Those who have passed in this turn, and those who wait. */
  #count = 0;

  constructor(perTurn: number) {
    this.#perTurn = perTurn;
  }

  async pass(): Promise<void> {
    if (this.#count === 0) setImmediate(() => this.#turn());
    if (++this.#count > this.#perTurn) await new Promise<void>((admit) => this.#waiting.push(admit));
  }

  #turn(): void {
    this.#count = this.#waiting.length;
    if (this.#count > 0) setImmediate(() => this.#turn());
    for (const admit of this.#waiting.splice(0, this.#perTurn)) admit();
  }
}
