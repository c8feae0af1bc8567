/* oxlint-disable no-restricted-imports -- The command's own reader, which no player's client needs. */
import { BUILT_IN_GAMES } from "../../../../shared/games/registry.ts";
import { readCatalogueFile } from "../../../../shared/levels/catalogue-file.ts";
import type { InlinedCatalogue } from "../../../../shared/levels/catalogue-file.ts";
import type { Files } from "../../../../shared/levels/files.ts";
import type { Parsed } from "../../../../shared/levels/parse.ts";

/** By their paths, which begin with the name of the folder if one was chosen. */
export type ChosenFiles = ReadonlyMap<string, File>;

export function byPath(files: Iterable<File>): ChosenFiles {
  return new Map([...files].map((file) => [file.webkitRelativePath || file.name, file]));
}

/** The files that may be the catalogue, the likeliest first: the one chosen, or the JSON at the top of the folder. */
export function candidatesIn(chosen: ChosenFiles): string[] {
  const isNamed = (path: string): number => Number(/\/catalog[^/]*$/i.test(path));
  return [...chosen.keys()]
    .filter((path) => /^[^/]+(\/[^/.][^/]*\.json[c5]?)?$/i.test(path))
    .toSorted((a, b) => isNamed(b) - isNamed(a) || a.localeCompare(b));
}

/** Reads a catalogue and the folders that it names, just as `fairdeal catalogue` does. */
export function readChosen(chosen: ChosenFiles, path: string): Promise<Parsed<InlinedCatalogue>> {
  const files: Files = {
    read: async (file, maxBytes) => new Uint8Array(await chosen.get(file)!.slice(0, maxBytes).arrayBuffer()),
    async list(folder) {
      const inside = [...chosen.keys()].filter((each) => each.startsWith(`${folder}/`));
      if (inside.length === 0)
        throw new Error(
          "it is not among the chosen files; choose the folder that holds the catalogue and its levels",
        );
      const items = inside.map((each) => each.slice(folder.length + 1).split("/"));
      const kinds = new Map(items.map(([name, below]) => [name!, below !== undefined]));
      return [...kinds].map(([name, isFolder]) => ({ name, isFolder }));
    },
    folderOf: (file) => file.split("/").slice(0, -1).join("/"),
    resolve(folder, named) {
      const steps: string[] = [];
      for (const step of `${folder}/${named}`.split("/")) {
        if (step === ".." && steps.length > 0) steps.pop();
        else if (step !== "." && step !== "") steps.push(step);
      }
      return steps.join("/");
    },
  };
  return readCatalogueFile(files, path, BUILT_IN_GAMES);
}
