import { language, t } from "../language/text.ts";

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
  if (days > 0) return t("{days} d {hours} h", { days, hours });
  return hours > 0
    ? t("{hours} h {minutes} min", { hours, minutes: minutes % 60 })
    : t("{minutes} min", { minutes });
}

export function formatNumber(value: number): string {
  return Math.round(value).toLocaleString(language());
}

/** `+12`, `-7` or `0`. */
export function formatChange(value: number): string {
  return Math.round(value).toLocaleString(language(), { signDisplay: "exceptZero" });
}

/** `37%`, for 0.37. */
export function formatPercent(share: number): string {
  return share.toLocaleString(language(), { style: "percent" });
}

/** `red, blue, green`. */
export function formatList(items: readonly string[]): string {
  return new Intl.ListFormat(language(), { style: "narrow" }).format(items);
}

/** `1 card`, `3 cards`, for the console, which is in English only. */
export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}
