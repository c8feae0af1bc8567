import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Command, InvalidArgumentError } from "commander";
import { readCatalogueFile } from "../../shared/levels/catalogue-file.ts";
import type {
  CatalogueFault,
  Change,
  Progress,
  Publication,
  RevisionPage,
} from "../../shared/protocol/catalogue.ts";
import { DISK } from "../platform/json/json-file.ts";
import { StartupError } from "../platform/settings.ts";
import { loadAllGames, ownGamesOption } from "./own-games.ts";
import type { OwnGamesFlag } from "./own-games.ts";
import { progressBar } from "./progress-bar.ts";
import { Refusal, RunningServer } from "./running-server.ts";
import type { ServerFlags } from "./running-server.ts";
import { printable } from "./solving.ts";

interface Flags extends ServerFlags, OwnGamesFlag {
  readonly dryRun?: boolean;
  readonly note?: string;
  readonly history?: boolean;
  readonly rollback?: number;
  readonly show?: number | true;
}

const PROGRESS_EVERY_MS = 250;
const MARKS = { added: "+", changed: "~", retired: "-" } as const;

function revisionNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text.trim())) throw new InvalidArgumentError("Expected a revision's number.");
  return Number(text);
}

export const catalogueCommand: Command = RunningServer.addFlags(
  new Command("catalogue")
    .description("publish a catalogue of games, presets and packs to a running server")
    .argument("[file]", "the catalogue, in which a pack's levels may name a folder")
    .option("--dry-run", "check it in full and tell what would change, without publishing")
    .option("--note <text>", "say why, for the history")
    .addOption(ownGamesOption())
    .option("--history", "list the revisions")
    .option(
      "--rollback <revision>",
      "publish an earlier revision again; 0 is the built-in offer",
      revisionNumber,
    )
    .option("--show [revision]", "print the document in force, or an earlier one", revisionNumber),
).action(async (file: string | undefined, flags: Flags) => {
  const { history, rollback, show, dryRun } = flags;
  if ([file, history, rollback, show].filter((task) => task !== undefined).length !== 1)
    throw new StartupError("Name a catalogue's file, or give one of --history, --rollback and --show.");
  if (file !== undefined) return publishFile(file, flags);
  const server = await RunningServer.find(flags);
  if (history) return printHistory(server);
  if (rollback !== undefined)
    return printPublication(
      await publish(server, "POST", "/rollback", { revision: rollback, dryRun }, flags),
      flags,
    );
  const document = await server.request("GET", `/catalogue${show === true ? "" : `?revision=${show}`}`);
  console.log(JSON.stringify(document, null, 2));
});

async function publishFile(file: string, flags: Flags): Promise<void> {
  const games = (await loadAllGames(flags)).map(({ game }) => game);
  const read = await readCatalogueFile(DISK, file, games);
  if (!read.ok) throw new StartupError(read.message);
  const { document, faults, warnings, describe } = read.value;
  function refuse(found: readonly CatalogueFault[]): never {
    const lines = [...faults, ...found.map(describe)].map(printable);
    const count = lines.length === 1 ? "1 fault" : `${lines.length} faults`;
    throw new StartupError([...lines, `${count}. Nothing was changed.`].join("\n"));
  }
  const server = await RunningServer.find(flags);
  // With files that cannot be read, the server is asked only for the other faults.
  const [method, route] = flags.dryRun || faults.length > 0 ? ["POST", "/dry-run"] : ["PUT", ""];
  const publication = await publish(server, method, route, document, flags).catch((error: unknown) => {
    if (error instanceof Refusal && error.body.faults) refuse(error.body.faults);
    throw error;
  });
  if (faults.length > 0) refuse([]);
  for (const warning of [...warnings, ...publication.warnings.map(describe)])
    console.error(`warning: ${printable(warning)}`);
  printPublication(publication, flags);
}

async function publish(
  server: RunningServer,
  method: string,
  route: string,
  body: unknown,
  { note = "" }: Flags,
): Promise<Publication> {
  const progress = randomUUID();
  const ended = new AbortController();
  const query = new URLSearchParams({ progress, note });
  const [publication] = await Promise.all([
    server.request<Publication>(method, `/catalogue${route}?${query}`, body).finally(() => ended.abort()),
    process.stderr.isTTY && showProgress(server, progress, ended.signal),
  ]);
  return publication;
}

async function showProgress(server: RunningServer, name: string, signal: AbortSignal): Promise<void> {
  signal.addEventListener("abort", () => progressBar(Infinity, process.stderr).erase());
  while (await sleep(PROGRESS_EVERY_MS, true, { signal }).catch(() => false)) {
    const now = await server.request<Progress>("GET", `/catalogue/progress/${name}`).catch(() => null);
    if (now === null || now.step === "none" || signal.aborted) continue;
    progressBar(100, process.stderr).show(Math.floor((100 * now.done) / now.total));
    process.stderr.write(` ${now.step}`);
  }
}

function describeChange({ game, kind, name, change, detail }: Change): string {
  const parts = [game, kind !== "game" && `${kind} ${name}`];
  return `${MARKS[change]} ${parts.filter(Boolean).join(", ")}: ${detail}`;
}

function printPublication({ revision, published, changes }: Publication, { dryRun }: Flags): void {
  for (const change of changes) console.log(describeChange(change));
  if (published) console.log(`Published revision ${revision}.`);
  else if (dryRun && changes.length > 0)
    console.log(`This was a dry run. Revision ${revision} stays in force.`);
  else console.log(`Nothing differs from revision ${revision}, which stays in force.`);
}

async function printHistory(server: RunningServer): Promise<void> {
  for (let cursor: string | null = ""; cursor !== null;) {
    const page: RevisionPage = await server.request(
      "GET",
      `/catalogue/revisions${cursor && `?cursor=${cursor}`}`,
    );
    for (const { revision, at, origin, note, changes } of page.revisions) {
      console.log(
        [`Revision ${revision}`, new Date(at).toISOString(), origin, note].filter(Boolean).join("  "),
      );
      for (const change of changes) console.log(`  ${describeChange(change)}`);
    }
    cursor = page.next;
  }
  console.log("Revision 0  the built-in offer");
}
