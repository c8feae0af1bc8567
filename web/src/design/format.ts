export const MINUTE_MS = 60_000;

/** `4:07`, or `1:04:07`. */
export function formatDuration(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const lead = hours > 0 ? `${hours}:${String(minutes).padStart(2, "0")}` : minutes;
  return `${lead}:${String(seconds % 60).padStart(2, "0")}`;
}

/** `3 d 4 h`, `5 h 12 min` or `8 min`, rounded up. */
export function formatWait(ms: number): string {
  const minutes = Math.max(1, Math.ceil(ms / MINUTE_MS));
  const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
  if (days > 0) return `${days} d ${hours} h`;
  return hours > 0 ? `${hours} h ${minutes % 60} min` : `${minutes} min`;
}

export function formatNumber(value: number): string {
  return Math.round(value).toLocaleString("en");
}

/** `+12`, `-7` or `0`. */
export function formatChange(value: number): string {
  return Math.round(value).toLocaleString("en", { signDisplay: "exceptZero" });
}

/** `1 card`, `3 cards`. */
export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}
