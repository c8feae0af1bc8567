import type { Tournament } from "fairdeal-client";
import type { TournamentSchedule } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { counted, formatNumber } from "../design/format.ts";
import { Panel } from "../parts/panel.tsx";
import { When } from "../parts/time.tsx";
import { Action, save } from "./action.tsx";
import { Page } from "./page.tsx";
import { Paged } from "./paged.tsx";
import { Records } from "./records.tsx";
import { CreateSchedule, CreateTournament } from "./tournament-forms.tsx";
import { gameOf } from "./words.ts";

const STATUS_TITLES = {
  upcoming: "Upcoming",
  open: "Open",
  closing: "Closing",
  provisional: "Provisional",
  finished: "Finished",
} as const;

export function TournamentsPage(): JSX.Element {
  return (
    <Page
      title="Tournaments"
      actions={
        <>
          <CreateSchedule />
          <CreateTournament />
        </>
      }
    >
      <Panel title="Current">
        <Tournaments show="current" />
      </Panel>
      <Panel title="Schedules">
        <Schedules />
      </Panel>
      <Panel title="Finished">
        <Tournaments show="finished" />
      </Panel>
    </Page>
  );
}

function Terms(terms: Tournament | TournamentSchedule): JSX.Element {
  return (
    <div>
      <strong>{terms.name}</strong>
      <small class="muted">
        {gameOf(terms)}, {counted(terms.rounds, "round")}
      </small>
    </div>
  );
}

function Tournaments({ show }: { show: "current" | "finished" }): JSX.Element {
  return (
    <Paged read={(operator, options) => operator.tournaments({ ...options, show })}>
      {({ tournaments }) => (
        <Records
          rows={tournaments}
          keyOf={({ id }) => id}
          empty="None."
          columns={{
            Tournament: Terms,
            Status,
            Entrants: ({ entrants, entryLimit }) =>
              formatNumber(entrants) + (entryLimit ? ` of ${formatNumber(entryLimit)}` : ""),
            Starts: ({ startsAt }) => <When at={startsAt} />,
            Ends: ({ endsAt }) => <When at={endsAt} />,
          }}
          actions={TournamentActions}
        />
      )}
    </Paged>
  );
}

function Status({ status, reviewEndsAt, amendedAt, pendingRounds }: Tournament): JSX.Element {
  return (
    <div>
      <span class={status === "open" ? "badge good" : "badge"}>
        {amendedAt === null ? STATUS_TITLES[status] : "Amended"}
      </span>
      {status === "provisional" && (
        <small class="muted">
          Until <When at={reviewEndsAt!} />
        </small>
      )}
      {pendingRounds > 0 && <small>{counted(pendingRounds, "round")} pending</small>}
    </div>
  );
}

function TournamentActions({ id, name, status, pendingRounds }: Tournament): JSX.Element {
  return (
    <>
      <Action
        label="Export"
        title={`Export ${name}`}
        run={(operator) => operator.exportStandings(id).then(save)}
      >
        <p>The standings as CSV{status === "finished" ? "" : ", as they are now"}.</p>
      </Action>
      {status === "finished" && pendingRounds > 0 && (
        <Action
          variant="danger"
          label="Amend"
          title={`Amend the final standings of ${name}?`}
          run={async (operator) => {
            const { pendingRounds: held } = await operator.amendTournament(id);
            return held === 0 ? `Amended ${name}.` : `Still held for review: ${counted(held, "round")}.`;
          }}
        >
          <p>
            Rounds that were voided after the review window stop counting, and those released since then
            count. Places may change, and the page and the CSV say that they were amended.
          </p>
        </Action>
      )}
      {(status === "upcoming" || status === "open") && (
        <Action
          variant="danger"
          label="End"
          title={`End ${name} now?`}
          run={(operator) => operator.endTournament(id).then(() => `Ended ${name}.`)}
        >
          <p>
            No more rounds can start. Those that are open play on, and then the review window begins. This
            cannot be undone.
          </p>
        </Action>
      )}
    </>
  );
}

function Schedules(): JSX.Element {
  return (
    <Paged read={(operator, options) => operator.schedules(options)}>
      {({ schedules }) => (
        <Records
          rows={schedules}
          keyOf={({ id }) => id}
          empty="None."
          columns={{
            Tournament: Terms,
            Pattern: ({ pattern, timeZone }) => (
              <span>
                <code>{pattern}</code> {timeZone}
              </span>
            ),
            "Open for": ({ durationMinutes }) =>
              durationMinutes ? counted(durationMinutes, "minute") : "Until the next",
            Next: ({ nextAt }) =>
              nextAt === null ? <span class="badge">Stopped</span> : <When at={nextAt} />,
          }}
          actions={({ id, name, nextAt }) =>
            nextAt !== null && (
              <Action
                variant="danger"
                label="Stop"
                title={`Stop ${name}?`}
                run={(operator) => operator.stopSchedule(id).then(() => `Stopped ${name}.`)}
              >
                <p>Its upcoming tournament is called off. One that has started plays on.</p>
              </Action>
            )
          }
        />
      )}
    </Paged>
  );
}
