import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { parseJsonFile, readTextFile } from "../../../shared/levels/files.ts";
import type { Files } from "../../../shared/levels/files.ts";
import type { Parsed } from "../../../shared/levels/parse.ts";

export const DISK: Files = {
  read: (path, maxBytes) => buffer(createReadStream(path, { end: maxBytes - 1 })),
  async list(folder) {
    const items = await readdir(folder, { withFileTypes: true });
    return items.map((item) => ({ name: item.name, isFolder: item.isDirectory() }));
  },
  folderOf: dirname,
  resolve: (folder, path) => (isAbsolute(path) ? path : join(folder, path)),
};

export async function readJsonFile(path: string): Promise<Parsed<unknown>> {
  const text = await readTextFile(DISK, path);
  return text.ok ? parseJsonFile(text.value) : text;
}
