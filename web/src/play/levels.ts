// Packs of levels: from the server, or from a download while the server is out of reach.
import type {
  CallOptions,
  Client,
  GameName,
  LevelInfo,
  PackInfo,
  PackProgress,
  PackTotals,
  Session,
} from "fairdeal-client";
import { isOutage } from "../design/live.ts";
import { clientFor } from "../games/own/client.ts";
import { t } from "../language/text.ts";
import { startSession } from "./start.ts";

function downloadsOf(client: Client, game: string): PackInfo[] {
  return client.offline.packs().flatMap((each) => (each.game === game ? each.pack : []));
}

export function downloadOf(client: Client, game: string, pack: string): PackInfo | undefined {
  return downloadsOf(client, game).find(({ name }) => name === pack);
}

/** Games that were played offline go up first, since the server would otherwise hold their next levels shut. */
async function onlineOr<Value>(
  client: Client,
  call: CallOptions,
  online: () => Promise<Value>,
  offline: (() => Value | Promise<Value>) | undefined,
): Promise<Value> {
  if (offline === undefined) return online();
  if (!navigator.onLine) return offline();
  try {
    await client.offline.upload(call);
    return await online();
  } catch (error) {
    if (isOutage(error)) return offline();
    throw error;
  }
}

export function startLevel(game: GameName, pack: string, level: number): void {
  startSession({
    waiting: t("Dealing"),
    open: (client, { signal }) =>
      onlineOr(
        client,
        { signal },
        async () => (await clientFor(client, game)).play(game, { mode: "campaign", pack, level, signal }),
        downloadOf(client, game, pack) && (() => client.offline.play(game, { pack, level })),
      ) as Promise<Session>,
  });
}

/** Whether a session is an open game on this device, which the server knows nothing of. */
export function isOnDevice({ offline }: Client, id: string): boolean {
  return offline.packs().some(({ game, pack }) => offline.progress(game, pack.name).openSessionId === id);
}

export function readTotals(client: Client, game: string, call: CallOptions): Promise<PackTotals[]> {
  const downloads = downloadsOf(client, game);
  const offline = (): PackTotals[] => downloads.map(({ name }) => client.offline.progress(game, name));
  return onlineOr(
    client,
    call,
    () => client.campaigns.packs(game, call),
    downloads.length > 0 ? offline : undefined,
  );
}

interface PackState {
  readonly levels: readonly LevelInfo[];
  readonly progress: PackProgress;
}

export function readPack(
  client: Client,
  game: GameName,
  pack: string,
  call: CallOptions,
): Promise<PackState> {
  const download = downloadOf(client, game, pack);
  const outline = ({ levels }: PackInfo): string =>
    JSON.stringify(levels.map(({ id, stars }) => [id, stars.by, stars.two, stars.three]));
  async function online(): Promise<PackState> {
    const [latest, progress] = await Promise.all([
      client.catalogue.pack(game, pack, call),
      client.campaigns.progress(game, pack, call),
    ]);
    if (download === undefined) return { levels: latest.levels, progress };
    // A download follows a publication. If it cannot, games on the earlier copy still count.
    if (latest.offline && outline(latest) !== outline(download))
      await client.offline.download(game, pack, call).catch(() => {});
    const openSessionId = client.offline.progress(game, pack).openSessionId ?? progress.openSessionId;
    return { levels: latest.levels, progress: { ...progress, openSessionId } };
  }
  return onlineOr(
    client,
    call,
    online,
    download && (() => ({ levels: download.levels, progress: client.offline.progress(game, pack) })),
  );
}
