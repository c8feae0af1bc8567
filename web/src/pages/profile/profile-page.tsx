import type { JSX } from "preact";
import { t } from "../../language/text.ts";
import { Avatar } from "../../parts/name.tsx";
import { Heading } from "../../parts/panel.tsx";
import { formatDay } from "../../parts/time.tsx";
import { useConnection } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { History } from "./history.tsx";
import { HoldPanel } from "./hold.tsx";
import { Notices } from "./notices.tsx";
import { Ratings } from "./ratings.tsx";
import { Statistics } from "./statistics.tsx";
import "./profile.css";

export function ProfilePage(): JSX.Element {
  const { id, name, kind, createdAt } = useConnection().client.player;
  const guest = kind === "guest";
  return (
    <div class="page">
      <div class="profile-top">
        <Avatar playerId={id} name={name} />
        <Heading
          title={name}
          lead={
            guest
              ? t("A guest, in this browser only")
              : t("Playing since {day}", { day: formatDay(createdAt) })
          }
        >
          <div class="row">
            <a class={guest ? "button primary" : "button"} href={paths.account}>
              {guest ? t("Keep this account") : t("Account")}
            </a>
            {guest && (
              <a class="button" href={paths.signIn}>
                {t("Sign in")}
              </a>
            )}
          </div>
        </Heading>
      </div>
      <div class="columns">
        <div class="stack">
          <HoldPanel />
          <Ratings />
          <History />
          <Notices />
        </div>
        <Statistics />
      </div>
    </div>
  );
}
