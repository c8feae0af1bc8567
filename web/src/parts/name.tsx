import type { JSX } from "preact";
import { t } from "../language/text.ts";
import "./parts.css";

interface Named {
  playerId: string;
  name: string;
}

/** The server's name for a deleted account, which no player can take. */
const [DELETED, DELETED_SHOWN] = ["Deleted player", t("Deleted player")];

/** A player's name, which can neither spill out of its place nor turn the text around it. */
export function Name({ playerId, name, you = false }: Named & { you?: boolean }): JSX.Element {
  return (
    <span class="name">
      <Avatar playerId={playerId} name={name} />
      <bdi>{name === DELETED ? DELETED_SHOWN : name}</bdi>
      {you && <span class="badge">{t("You")}</span>}
    </span>
  );
}

/** A flag, or a character with its accents. */
const INITIAL = /^(?:\p{RI}{2}|.\p{M}*)/u;

/** Its colour comes from the id, so two players of one name look different. */
export function Avatar({ playerId, name }: Named): JSX.Element {
  const hue = playerId.split("").reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const initial = INITIAL.exec(name)?.[0];
  return <span class="avatar" data-initial={initial} style={{ "--hue": hue }} aria-hidden="true" />;
}
