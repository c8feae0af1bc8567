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
import { patternInWords } from "./recurrence.ts";
import { CreateSchedule, CreateTournament } from "./tournament-forms.tsx";
import { gameOf } from "./words.ts";

const STATUS_TITLES = {
  upcoming: "Upcoming",
  open: "Open",
  closing: "Closing",
  provisional: "Provisional",
  finished: "Finished",
  cancelled: "Called off",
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
      <Panel title="Called off">
        <Tournaments show="cancelled" />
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

function Tournaments({ show }: { show: "current" | "finished" | "cancelled" }): JSX.Element {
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
          actions={(tournament) => tournament.status !== "cancelled" && <TournamentActions {...tournament} />}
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

function TournamentActions({ id, name, status, entrants, pendingRounds }: Tournament): JSX.Element {
  return (
    <>
      <Action
        label="Export"
        title={`Export ${name}`}
        run={(operator) => operator.exportStandings(id).then(save)}
      >
        <p>
          {status === "finished"
            ? "The final standings as CSV."
            : "The standings as CSV, as they are now. Places can still change."}
          {pendingRounds > 0 &&
            ` With ${counted(pendingRounds, "round")} held or waiting for an amendment, do not pay prizes from it yet.`}
        </p>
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
      {status === "upcoming" && (
        <Action
          variant="danger"
          label="Call off"
          title={`Call off ${name}?`}
          run={(operator) =>
            operator
              .endTournament(id)
              .then(({ status: after }) => `${after === "cancelled" ? "Called off" : "Ended"} ${name}.`)
          }
        >
          <p>
            It will never open, and leaves the players' list. {counted(entrants, "player")} had joined, and
            its page will say that it was called off. A schedule's later tournaments still come. This cannot
            be undone.
          </p>
        </Action>
      )}
      {status === "open" && (
        <Action
          variant="danger"
          label="End"
          title={`End ${name} now?`}
          run={(operator) => operator.endTournament(id).then(() => `Ended ${name}.`)}
        >
          <p>
            No more rounds can start. Those that are open play on, and then the review window begins, in which
            places are provisional. A held round counts only if you release it: by itself within that window,
            and by an amendment after it.
            {pendingRounds > 0 && ` Held now: ${counted(pendingRounds, "round")}.`} This cannot be undone.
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
            Starts: ({ pattern, timeZone }) => (
              <span>
                {patternInWords(pattern) ?? <code>{pattern}</code>}
                <small class="muted">{timeZone}</small>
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
                <p>
                  Its upcoming tournament is called off, even if players have joined it, and no more follow.
                  One that has started plays on. A stopped schedule cannot be started again.
                </p>
              </Action>
            )
          }
        />
      )}
    </Paged>
  );
}
