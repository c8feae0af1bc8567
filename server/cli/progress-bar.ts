const WIDTH = 30;
const ERASE_LINE = "\r\x1b[K";

export interface ProgressBar {
  show(done: number): void;
  /** Call before printing anything else. */
  erase(): void;
}

/** Draws only on a terminal, and only for a job of several steps. */
export function progressBar(
  total: number,
  stream: { readonly isTTY?: boolean; write(text: string): unknown },
): ProgressBar {
  const draw = (text: string): void => {
    if (stream.isTTY && total > 1) stream.write(ERASE_LINE + text);
  };
  return {
    show: (done) => draw(`[${"#".repeat((WIDTH * done) / total).padEnd(WIDTH, "-")}] ${done}/${total}`),
    erase: () => draw(""),
  };
}
