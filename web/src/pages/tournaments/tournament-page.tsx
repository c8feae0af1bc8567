import type { Round, Standings, TournamentDetail } from "fairdeal-client";
import type { JSX } from "preact";
import { formatNumber } from "../../design/format.ts";
import { Loaded } from "../../design/load.tsx";
import { findGame } from "../../games/offer.ts";
import { plural, rich, t } from "../../language/text.ts";
import { Form } from "../../parts/form.tsx";
import { Figures, Heading, Panel } from "../../parts/panel.tsx";
import { ReplayLink } from "../../parts/result.tsx";
import { When } from "../../parts/time.tsx";
import { startGame } from "../../play/start.ts";
import { titleOf, useConnection, useRead } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { anchorIn, Ranking } from "../boards/ranking.tsx";
import { Timing } from "./timing.tsx";
import "./tournaments.css";

interface EntryProps {
  tournament: TournamentDetail;
  reload: () => void;
}

export function TournamentPage({ id, query }: { id: string; query: URLSearchParams }): JSX.Element {
  const { client, games } = useConnection();
  const load = useRead((_, call) => client.tournaments.get(id, call), []);
  return (
    <Loaded load={load} waiting={t("Loading the tournament")}>
      {(tournament) => {
        const { name, rounds, entrants, entryLimit } = tournament;
        const players =
          entryLimit === null
            ? plural(entrants, "{count} player", "{count} players")
            : t("{entrants} of {places} taken", {
                entrants,
                places: plural(entryLimit, "{count} place", "{count} places"),
              });
        return (
          <div class="page">
            <Heading
              title={name}
              lead={`${titleOf(games, tournament)} · ${plural(rounds, "{count} round", "{count} rounds")} · ${players}`}
            >
              <Timing tournament={tournament} onChange={load.reload} />
            </Heading>
            <div class="columns side-first">
              <Entry tournament={tournament} reload={load.reload} />
              <Panel title={standingsTitle(tournament)} icon="trophy">
                <Finality tournament={tournament} />
                <Ranking<Standings>
                  read={(page) => client.tournaments.standings(id, page)}
                  start={anchorIn(query)}
                  unit={t("Total")}
                  howToEnter={t("A player is listed once a round of theirs counts.")}
                  replays={false}
                  detail={(entry) => <RoundScores rounds={entry.rounds} />}
                />
              </Panel>
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

function standingsTitle({ status, amendedAt }: TournamentDetail): string {
  if (status === "finished") return amendedAt === null ? t("Final standings") : t("Amended standings");
  return status === "provisional" ? t("Provisional standings") : t("Standings");
}

/** What may still change the places, once play is over. */
function Finality({ tournament }: { tournament: TournamentDetail }): JSX.Element | null {
  const { status, reviewEndsAt, amendedAt, pendingRounds } = tournament;
  if (status === "provisional") {
    return (
      <p class="muted">
        {rich("Results are being reviewed, and places may change until {time}.", {
          time: <When at={reviewEndsAt!} />,
        })}
      </p>
    );
  }
  if (status !== "finished" || (amendedAt === null && pendingRounds === 0)) return null;
  return (
    <p class="muted">
      {amendedAt !== null && (
        <>{rich("The organiser amended these places on {time}.", { time: <When at={amendedAt} /> })} </>
      )}
      {pendingRounds > 0 &&
        t("The organiser has yet to decide on {rounds}, and may amend the places.", {
          rounds: plural(pendingRounds, "{count} round", "{count} rounds"),
        })}
    </p>
  );
}

/** Says why a round does not count, or that it should not. */
function RoundMark({ round: { status, score } }: { round: Round }): JSX.Element | null {
  if (status === "void")
    return <span class="badge bad">{score === null ? t("Void") : t("Void, still counted")}</span>;
  if (status === "held") return <span class="badge">{t("Under review")}</span>;
  if (score !== null) return null;
  return <span class="badge">{status === null ? t("In progress") : t("Not counted yet")}</span>;
}

function Entry(props: EntryProps): JSX.Element {
  const { entry, rounds } = props.tournament;
  return (
    <Panel title={t("Your rounds")} icon="flag">
      {entry && entry.rounds.length > 0 && (
        <>
          <Figures
            of={{
              [t("Place")]: entry.rank,
              [t("Total")]: formatNumber(entry.score),
              [t("Rounds")]: t("{count} of {total}", { count: entry.rounds.length, total: rounds }),
            }}
          />
          <ol class="rows">
            {entry.rounds.map((round, index) => (
              <li key={round.sessionId}>
                <span class="summary">{t("Round {number}", { number: index + 1 })}</span>
                <RoundMark round={round} />
                {round.score !== null && <strong class="number">{formatNumber(round.score)}</strong>}
                {round.finished && (
                  <ReplayLink sessionId={round.sessionId} of={t("round {number}", { number: index + 1 })} />
                )}
              </li>
            ))}
          </ol>
        </>
      )}
      <NextStep {...props} />
    </Panel>
  );
}

function NextStep({ tournament, reload }: EntryProps): JSX.Element {
  const { client } = useConnection();
  const { id, status, entry, rounds, entrants, entryLimit } = tournament;
  const played = entry?.rounds ?? [];
  const unfinished = played.find(({ finished }) => !finished);
  const say = (text: string): JSX.Element => <p class="muted">{text}</p>;
  if (unfinished) {
    return (
      <a class="button primary" href={paths.play(unfinished.sessionId)}>
        {t("Continue round {number}", { number: played.length })}
      </a>
    );
  }
  if (played.length === rounds) return say(t("You have played all your rounds."));
  if (status === "cancelled") return say(t("This tournament was called off before it started."));
  if (status !== "upcoming" && status !== "open") return say(t("This tournament has closed."));
  if (!entry && entrants === entryLimit) return say(t("Every place is taken."));
  if (status === "upcoming") {
    if (entry) return say(t("You have a place. Come back at the start to play your first round."));
    return (
      <Form action={t("Take a place")} onSubmit={() => client.tournaments.join(id).then(reload)}>
        {say(t("You can take your place now, and play once it starts."))}
      </Form>
    );
  }
  return (
    <>
      <button
        class="button primary"
        onClick={() => startGame(findGame(tournament.game).name, { mode: "tournament", tournament: id })}
      >
        {t("Play round {number}", { number: played.length + 1 })}
      </button>
      {say(t("A round is spent once it starts. It is timed, and has no hints."))}
    </>
  );
}

function RoundScores({ rounds }: { rounds: readonly Round[] }): JSX.Element {
  return (
    <small class="round-scores">
      {rounds.map(
        (round, index) =>
          round.finished && (
            <a
              key={round.sessionId}
              href={paths.replay(round.sessionId)}
              title={t("Replay of {name}", { name: t("round {number}", { number: index + 1 }) })}
            >
              {round.score !== null && formatNumber(round.score)} <RoundMark round={round} />
            </a>
          ),
      )}
    </small>
  );
}
