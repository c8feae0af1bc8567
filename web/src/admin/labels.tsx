import type { Status } from "fairdeal-client";
import type { AccountRecord } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { paths } from "./paths.ts";

export function PlayerLink({ id, name }: { id: string; name: string }): JSX.Element {
  return (
    <a href={paths.player(id)}>
      <bdi>{name}</bdi>
    </a>
  );
}

const STATUS_LOOKS = {
  accepted: ["good", "Accepted"],
  held: ["held", "Held"],
  void: ["bad", "Void"],
} as const;

export function StatusBadge({ status }: { status: Status }): JSX.Element {
  const [look, text] = STATUS_LOOKS[status];
  return <span class={`badge ${look}`}>{text}</span>;
}

const KINDS = { guest: "Guest", claimed: "Claimed", studio: "Studio's user" } as const;

export function AccountBadge({ player }: { player: AccountRecord }): JSX.Element {
  if (player.deletedAt !== null) return <span class="badge">Deleted</span>;
  return player.bannedAt === null ? (
    <span class="badge">{KINDS[player.kind]}</span>
  ) : (
    <span class="badge bad">Banned</span>
  );
}
