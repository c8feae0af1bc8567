/** Deletions between two copies, besides one for each entry that a copy must move. */
const COPY_AFTER = 64;

/**
 * A map whose entries come and go with each request. Once V8 has moved a `Map` to the old heap, it makes every new table
 * of that map there, and the dead tables take their entries along. A map that is copied now and then stays young.
 */
export class FleetingMap<Value> {
  #entries = new Map<string, Value>();
  #deletions = 0;

  get size(): number {
    return this.#entries.size;
  }

  get(key: string): Value | undefined {
    return this.#entries.get(key);
  }

  set(key: string, value: Value): void {
    this.#entries.set(key, value);
  }

  delete(key: string): void {
    this.#entries.delete(key);
    if (++this.#deletions < COPY_AFTER + this.#entries.size) return;
    this.#entries = new Map(this.#entries);
    this.#deletions = 0;
  }
}
