/** Null in a browser that blocks storage, which throws on any use of it. There, a guest lasts as long as the page. */
export function withStorage<Value>(use: (storage: Storage) => Value): Value | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
