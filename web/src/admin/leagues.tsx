import type { League } from "fairdeal-client";
import type { LeaguePeriod } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { counted, formatNumber } from "../design/format.ts";
import { Loaded } from "../design/load.tsx";
import { Panel } from "../parts/panel.tsx";
import { When } from "../parts/time.tsx";
import { Action } from "./action.tsx";
import { useRead } from "./operator.ts";
import { Page } from "./page.tsx";
import { Paged } from "./paged.tsx";
import { Records } from "./records.tsx";

const STATUS_TITLES = { open: "Open", provisional: "Provisional", final: "Final" } as const;

export function LeaguesPage(): JSX.Element {
  const leagues = useRead((operator, signal) => operator.leagues({ signal }));
  return (
    <Page title="Leagues" lead="The periods that somebody has played in. The catalogue defines the leagues.">
      <Loaded load={leagues} waiting="Loading the leagues">
        {(list) => (
          <>
            {list.map((league) => (
              <Periods key={league.name} {...league} />
            ))}
            {list.length === 0 && <p class="muted">The catalogue has no league.</p>}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Periods({ name, title }: League): JSX.Element {
  return (
    <Panel title={title}>
      <Paged read={(operator, options) => operator.leaguePeriods(name, options)}>
        {({ periods }) => (
          <Records
            rows={periods}
            keyOf={({ startsAt }) => startsAt}
            empty="Nobody has played in it yet."
            columns={{
              Starts: ({ startsAt }) => <When at={startsAt} />,
              Ends: ({ endsAt }) => <When at={endsAt} />,
              Status,
              Cohorts: ({ cohorts }) => formatNumber(cohorts),
            }}
            actions={(period) => period.pendingPlayers > 0 && <Amend {...period} />}
          />
        )}
      </Paged>
    </Panel>
  );
}

function Status({ status, reviewEndsAt, amendedAt, pendingPlayers }: LeaguePeriod): JSX.Element {
  return (
    <div>
      <span class={status === "open" ? "badge good" : "badge"}>
        {amendedAt === null ? STATUS_TITLES[status] : "Amended"}
      </span>
      {status === "provisional" && reviewEndsAt !== null && (
        <small class="muted">
          Until <When at={reviewEndsAt} />
        </small>
      )}
      {pendingPlayers > 0 && <small>{counted(pendingPlayers, "player")} pending</small>}
    </div>
  );
}

function Amend({ name, title, startsAt }: LeaguePeriod): JSX.Element {
  return (
    <Action
      variant="danger"
      label="Amend"
      title="Amend this period's final places?"
      run={(operator) => operator.amendLeague(name, startsAt).then(() => `Amended ${title}.`)}
    >
      <p>
        Results that were voided or held after the review window stop counting, and those released since then
        count. Your back end is told of each place that changes. Promotions and demotions stand.
      </p>
    </Action>
  );
}
