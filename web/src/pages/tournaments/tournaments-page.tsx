import type { Tournament } from "fairdeal-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Notice } from "../../design/notice.tsx";
import { findGame } from "../../games/offer.ts";
import { plural, t } from "../../language/text.ts";
import { Choice } from "../../parts/choice.tsx";
import { PagedList } from "../../parts/paged-list.tsx";
import { Heading } from "../../parts/panel.tsx";
import { Thumbnail } from "../../parts/thumbnail.tsx";
import { titleOf, useConnection } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { Timing } from "./timing.tsx";
import "./tournaments.css";

const SHOWS = [
  ["current", t("Current")],
  ["finished", t("Finished")],
] as const;

export function TournamentsPage(): JSX.Element {
  const { client } = useConnection();
  const [show, setShow] = useState<"current" | "finished">("current");
  return (
    <div class="page narrow">
      <Heading title={t("Tournaments")} lead={t("Play your rounds when it suits you. The highest sum wins.")}>
        <Choice label={t("Show")} options={SHOWS} value={show} onChange={setShow} />
      </Heading>
      <div class="card panel">
        <PagedList<Tournament>
          key={show}
          waiting={t("Loading the tournaments")}
          read={async (page) => {
            const { tournaments, next } = await client.tournaments.list({ ...page, show });
            return { items: tournaments, next };
          }}
          empty={
            <Notice
              kind="empty"
              title={show === "current" ? t("No tournament is planned") : t("No tournament has finished yet")}
              text={t("Meanwhile, there is a new daily deal to compete on every day.")}
            >
              <a class="button" href={paths.daily()}>
                {t("Go to the daily")}
              </a>
            </Notice>
          }
        >
          {(tournament) => <Row key={tournament.id} tournament={tournament} />}
        </PagedList>
      </div>
    </div>
  );
}

function Row({ tournament }: { tournament: Tournament }): JSX.Element {
  const { games } = useConnection();

  return (
    <li class="tournament-row">
      <Thumbnail game={findGame(tournament.game)} />
      <div class="summary">
        <a href={paths.tournament(tournament.id)}>
          <bdi>{tournament.name}</bdi>
        </a>
        <small>
          {titleOf(games, tournament)} · {plural(tournament.rounds, "{count} round", "{count} rounds")} ·{" "}
          {plural(tournament.entrants, "{count} player", "{count} players")}
        </small>
      </div>
      <Timing tournament={tournament} />
    </li>
  );
}
