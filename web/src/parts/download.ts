/** Long enough for any browser to have begun the download. */
const KEEP_URL_MS = 60_000;

/** Saves a blob as a file, or any other value as JSON. */
export function download(fileName: string, value: unknown): void {
  const blob =
    value instanceof Blob ? value : new Blob([JSON.stringify(value)], { type: "application/json" });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
