import type { League, LeagueFinish, LeagueStanding } from "fairdeal-client";
import type { JSX } from "preact";
import { formatList, formatNumber } from "../../design/format.ts";
import { RARELY } from "../../design/live.ts";
import { Loaded } from "../../design/load.tsx";
import { Notice } from "../../design/notice.tsx";
import { localTitle, plural, rich, t } from "../../language/text.ts";
import { Choice } from "../../parts/choice.tsx";
import { momentIn } from "../../parts/game-choice.tsx";
import { Figures, Heading, Panel } from "../../parts/panel.tsx";
import { formatPeriod, TimeLeft } from "../../parts/time.tsx";
import { MODE_TITLES } from "../../play/words.ts";
import { titleOf, useConnection, useRead } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { navigate } from "../../shell/router.ts";
import { CohortTable } from "./cohort-table.tsx";
import "./league.css";

export function LeaguePage({
  name,
  query,
}: {
  name: string | undefined;
  query: URLSearchParams;
}): JSX.Element {
  const leagues = useRead((client, call) => client.leagues.list(call), [], RARELY);
  return (
    <div class="page league-page">
      <Loaded load={leagues} waiting={t("Loading the league")}>
        {(list) => {
          const chosen = name ?? list[0]?.name;
          const league = list.find((each) => each.name === chosen);
          return (
            <>
              <Heading title={league ? localTitle(league) : t("League")}>
                {list.length > 1 && (
                  <Choice
                    label={t("League")}
                    options={list.map((each) => [each.name, localTitle(each)])}
                    value={chosen!}
                    onChange={(to) => navigate(paths.league(to), { replace: true })}
                  />
                )}
              </Heading>
              {chosen === undefined ? (
                <Notice kind="empty" title={t("No league is being played")} />
              ) : (
                <Standing name={chosen} at={momentIn(query)} />
              )}
            </>
          );
        }}
      </Loaded>
    </div>
  );
}

function Standing({ name, at }: { name: string; at: number | undefined }): JSX.Element {
  const load = useRead((client, call) => client.leagues.get(name, { ...call, at }), [name, at]);
  return (
    <Loaded load={load} waiting={t("Loading the league")}>
      {(standing) => (
        <>
          <Tiers standing={standing} />
          {standing.last && <LastPeriod league={name} finish={standing.last} />}
          <Panel
            title={standing.status === "open" ? t("Your group") : formatPeriod(standing)}
            aside={<Timing standing={standing} onDue={load.reload} />}
          >
            {standing.cohort?.entries.length ? (
              <CohortTable cohort={standing.cohort} tiers={standing.tiers} />
            ) : (
              <Notice
                kind="empty"
                title={t("You have no place in this period")}
                text={t("Your first game that counts puts you in a group of up to {size} players.", {
                  size: standing.cohortSize,
                })}
              />
            )}
            {standing.status === "open" ? (
              <a class="button primary league-next" href={paths.home}>
                {t("Play for points")}
              </a>
            ) : (
              <a class="button league-next" href={paths.league(name)}>
                {t("Back to the current period")}
              </a>
            )}
          </Panel>
          <Points standing={standing} />
        </>
      )}
    </Loaded>
  );
}

function Tiers({ standing: { tiers, tier } }: { standing: LeagueStanding }): JSX.Element {
  return (
    <ol class="league-tiers" aria-label={t("Tiers, from the lowest")}>
      {tiers.map((each) => (
        <li key={each.name} aria-current={each.name === tier || undefined}>
          {localTitle(each)}
        </li>
      ))}
    </ol>
  );
}

function Timing({ standing, onDue }: { standing: League; onDue: () => void }): JSX.Element {
  const { client } = useConnection();
  const { status, endsAt, reviewEndsAt } = standing;
  const until = status === "open" ? endsAt : reviewEndsAt;
  const time = until !== null && <TimeLeft until={until} clock={client} onDue={onDue} />;
  return (
    <span class="muted">
      {status === "open" && rich("Ends in {time}", { time })}
      {status === "provisional" && (time ? rich("Final in {time}", { time }) : t("Provisional standings"))}
      {status === "final" && t("Final")}
    </span>
  );
}

function LastPeriod({ league, finish }: { league: string; finish: LeagueFinish }): JSX.Element {
  const { place, of, movement, final } = finish;
  const tier = localTitle(finish.tier);
  const outcome = {
    up: t("Promoted from {tier}", { tier }),
    down: t("Demoted from {tier}", { tier }),
    stay: t("You stayed in {tier}", { tier }),
  }[movement];
  return (
    <section class="card league-last" data-movement={movement} aria-label={t("Your last period")}>
      <div class="summary">
        <strong>{outcome}</strong>
        <small>
          {formatPeriod(finish)} ·{" "}
          {place === null ? t("None of your games counted") : t("Place {place} of {of}", { place, of })}
          {!final && <> · {t("Provisional standings")}</>}
        </small>
      </div>
      <a class="button" href={paths.league(league, finish.startsAt)}>
        {t("See the places")}
      </a>
    </section>
  );
}

function Points({ standing }: { standing: LeagueStanding }): JSX.Element {
  const { games } = useConnection();
  const { results, bestResults, modes } = standing;
  const titles = standing.games?.map((each) => {
    const [game = "", preset] = each.split("/");
    return preset
      ? titleOf(games, { game, preset })
      : (games.find(({ name }) => name === game)?.title ?? game);
  });
  const lowest = results[bestResults - 1];
  return (
    <Panel title={t("Your points")}>
      <Figures
        of={{
          [t("Games counted")]: `${formatNumber(results.length)} / ${formatNumber(bestResults)}`,
          [t("Best score")]: results[0] && formatNumber(results[0].points),
          [t("Score to beat")]: lowest && formatNumber(lowest.points),
        }}
      />
      <p class="muted">
        {plural(
          bestResults,
          "Your best score of the period counts, so play well rather than often.",
          "Your best {count} scores of the period are added up, so play well rather than often.",
        )}{" "}
        {t("Modes that count: {modes}.", { modes: formatList(modes.map((mode) => MODE_TITLES[mode])) })}{" "}
        {titles && t("Games that count: {games}.", { games: formatList(titles) })}
      </p>
    </Panel>
  );
}
