import type { JSX } from "preact";
import { Icon } from "../design/icon.tsx";
import type { IconName } from "../design/icon.tsx";
import { useLoad } from "../design/load.tsx";
import logo from "../design/logo.svg";
import { LanguageSwitch } from "../language/switch.tsx";
import { t } from "../language/text.ts";
import { Name } from "../parts/name.tsx";
import { clientEvents, getClient, hasPlayer } from "./client.ts";
import { useEventCount } from "./events.ts";
import { paths } from "./paths.ts";

/** `covers` matches the fragments of a section's pages. */
const SECTIONS: readonly { title: string; icon: IconName; href: string; covers: RegExp }[] = [
  { title: t("Games"), icon: "play", href: paths.home, covers: /^#?\/?$|^#\/games/ },
  { title: t("Daily"), icon: "calendar", href: paths.daily(), covers: /^#\/daily/ },
  { title: t("League"), icon: "tiers", href: paths.league(), covers: /^#\/league/ },
  { title: t("Matches"), icon: "duel", href: paths.matches, covers: /^#\/(matches|join|watch)/ },
  { title: t("Tournaments"), icon: "trophy", href: paths.tournaments, covers: /^#\/tournaments/ },
  { title: t("Boards"), icon: "boards", href: paths.boards(), covers: /^#\/boards/ },
];

export function Header({ hash }: { hash: string }): JSX.Element {
  return (
    <header class="site-header">
      <a class="brand" href={paths.home}>
        <img src={logo} alt="" width={32} height={32} />
        Fairdeal
      </a>
      <nav class="site-nav" aria-label={t("Site")}>
        {SECTIONS.map(({ title, icon, href, covers }) => (
          <a key={title} href={href} aria-current={covers.test(hash) ? "page" : undefined}>
            <Icon name={icon} />
            {title}
          </a>
        ))}
      </nav>
      <LanguageSwitch />
      <PlayerLink />
    </header>
  );
}

function PlayerLink(): JSX.Element {
  const changes = useEventCount(clientEvents, "player");
  const known = hasPlayer();
  const load = useLoad(async () => (known ? (await getClient()).player : null), [changes, known]);
  const player = load.state === "ready" ? load.value : null;
  return (
    <a class="button quiet site-player" href={known ? paths.profile : paths.signIn}>
      {player ? (
        <>
          <span class="visually-hidden">{t("Profile:")}</span>
          <Name playerId={player.id} name={player.name} />
        </>
      ) : (
        <>
          <Icon name="person" /> {known ? t("Profile") : t("Sign in")}
        </>
      )}
    </a>
  );
}
