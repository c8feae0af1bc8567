import { mkdir, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { Option } from "commander";
import { drawCurve } from "../../shared/levels/curve-picture.ts";
import type { Curve } from "../../shared/levels/curve-picture.ts";
import { printable } from "./solving.ts";

export interface PictureFlag {
  readonly picture?: string | false;
}

export function pictureOptions(): Option[] {
  return [
    new Option(
      "--picture <path>",
      "an .svg file or a folder for the difficulty curve (default: ./PACK.curve.svg)",
    ),
    new Option("--no-picture", "draw no curve"),
  ];
}

const written = new Set<string>();

/** A picture that nobody asked for by name fails no command, so a pack can be checked in a read-only folder. */
export async function writePicture({ picture }: PictureFlag, curve: Curve): Promise<void> {
  if (picture === false) return;
  const name = `${curve.title.replace(/[^\p{L}\p{N}_-]+/gu, "-")}.curve.svg`;
  const wanted =
    picture !== undefined && /^\.svg$/i.test(extname(picture)) ? picture : join(picture ?? ".", name);
  let path = wanted;
  for (let copy = 2; written.has(path); copy++) path = wanted.replace(/(\.curve)?\.svg$/i, `-${copy}$&`);
  written.add(path);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, drawCurve(curve));
    console.error(printable(`The difficulty curve is in ${path}`));
  } catch (error) {
    console.error(printable(`The difficulty curve cannot be written (${(error as Error).message})`));
    if (picture !== undefined) process.exitCode = 1;
  }
}
