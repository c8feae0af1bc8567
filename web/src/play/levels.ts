import type { CallOptions, Client, GameName, LevelInfo, PackProgress, PackStanding } from "fairdeal-client";
import { startGame } from "./start.ts";

export function startLevel(game: GameName, pack: string, level: number): void {
  startGame(game, { mode: "campaign", pack, level });
}

export function readStandings(client: Client, game: string, call: CallOptions): Promise<PackStanding[]> {
  return client.campaigns.packs(game, call);
}

export async function readPack(
  client: Client,
  game: string,
  pack: string,
  call: CallOptions,
): Promise<{ levels: readonly LevelInfo[]; progress: PackProgress }> {
  const [{ levels }, progress] = await Promise.all([
    client.catalogue.pack(game, pack, call),
    client.campaigns.progress(game, pack, call),
  ]);
  return { levels, progress };
}
