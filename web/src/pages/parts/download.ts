/** Long enough for any browser to have begun the download. */
const KEEP_URL_MS = 60_000;

/** Saves a value as a JSON file. */
export function download(fileName: string, value: unknown): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
