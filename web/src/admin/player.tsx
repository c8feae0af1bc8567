import type { SessionInfo } from "fairdeal-client";
import { MODES } from "fairdeal-client";
import type { AccountRecord, PlayerDetail } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { formatDuration, formatNumber } from "../design/format.ts";
import { Loaded } from "../design/load.tsx";
import { Notice } from "../design/notice.tsx";
import { Panel } from "../parts/panel.tsx";
import { When } from "../parts/time.tsx";
import { AuditLog } from "./audit.tsx";
import { Findings } from "./findings.tsx";
import { AccountBadge, StatusBadge } from "./labels.tsx";
import { useMay, useRead } from "./operator.ts";
import { Page } from "./page.tsx";
import { Paged } from "./paged.tsx";
import { paths } from "./paths.ts";
import { PlayerActions, ResultActions } from "./player-actions.tsx";
import { PlayerBoosters } from "./player-boosters.tsx";
import { Records } from "./records.tsx";
import { gameOf } from "./words.ts";

export function PlayerPage({ id }: { id: string }): JSX.Element {
  return useMay("moderate") ? <WholePlayer id={id} /> : <Grantee id={id} />;
}

/** For a key that may only grant. A search lists an exact id first. */
function Grantee({ id }: { id: string }): JSX.Element {
  const found = useRead((operator, signal) => operator.findPlayers(id, { limit: 1, signal }));
  return (
    <Loaded load={found} waiting="Loading the player">
      {([player]) =>
        player?.id === id ? (
          <Page title={player.name}>
            <Account player={player} />
            {player.deletedAt === null && <PlayerBoosters player={player} />}
          </Page>
        ) : (
          <Notice kind="empty" title="There is no such player" />
        )
      }
    </Loaded>
  );
}

function WholePlayer({ id }: { id: string }): JSX.Element {
  const detail = useRead((operator, signal) => operator.player(id, { signal }));
  return (
    <Loaded load={detail} waiting="Loading the player">
      {(value) => <Player {...value} />}
    </Loaded>
  );
}

function Player({ player, ratings, review }: PlayerDetail): JSX.Element {
  const { id } = player;
  return (
    <Page title={player.name} actions={<PlayerActions player={player} />}>
      <Account player={player} />
      <Panel
        title="Findings"
        aside={
          review && (
            <a class="button primary" href={paths.review(id)}>
              Review
            </a>
          )
        }
      >
        <Paged read={(operator, options) => operator.findings(id, { ...options, limit: 5 })}>
          {({ findings }) => <Findings findings={findings} playerId={id} />}
        </Paged>
      </Panel>
      <Panel title="Results">
        <Paged read={(operator, options) => operator.sessions(id, options)}>
          {({ sessions }) => <Results sessions={sessions} playerId={id} />}
        </Paged>
      </Panel>
      {useMay("grant") && player.deletedAt === null && <PlayerBoosters player={player} />}
      <div class="halves">
        <Panel title="Open games">
          <Paged read={(operator, options) => operator.sessions(id, { ...options, state: "open", limit: 5 })}>
            {({ sessions }) => (
              <Records
                rows={sessions}
                keyOf={(session) => session.id}
                empty="None."
                columns={{ Game: gameOf, Started: ({ startedAt }) => <When at={startedAt} /> }}
              />
            )}
          </Paged>
        </Panel>
        <Panel title="Ratings">
          <Records
            rows={ratings}
            keyOf={gameOf}
            empty="No rated duel yet."
            columns={{
              Game: gameOf,
              Rating: ({ rating }) => rating,
              "Won, drawn, lost": ({ wins, draws, losses }) => [wins, draws, losses].join(" – "),
            }}
          />
        </Panel>
      </div>
      <Panel title="What operators have done">
        <AuditLog player={id} />
      </Panel>
    </Page>
  );
}

function Account({ player }: { player: AccountRecord }): JSX.Element {
  const facts = {
    Account: <AccountBadge player={player} />,
    Id: <code>{player.id}</code>,
    "Signs in as": player.claimedName,
    "Studio's id": player.externalId,
    Joined: <When at={player.createdAt} />,
    "Last seen (UTC)": player.lastSeenOn,
    "Display name": player.nameLocked ? "Locked" : null,
    "Banned since": player.bannedAt && <When at={player.bannedAt} />,
    "Reason shown to them": player.banReason,
  };
  return (
    <dl class="card facts">
      {Object.entries(facts).map(
        ([title, value]) =>
          value && (
            <div key={title}>
              <dt>{title}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Results({
  sessions,
  playerId,
}: {
  sessions: readonly SessionInfo[];
  playerId: string;
}): JSX.Element {
  return (
    <Records
      rows={sessions.map((session) => ({ ...session, ...session.result! }))}
      keyOf={({ id }) => id}
      empty="No finished game yet."
      columns={{
        Game: (result) => <a href={paths.review(playerId, result.id)}>{gameOf(result)}</a>,
        Finished: ({ finishedAt }) => <When at={finishedAt} />,
        Outcome: ({ outcome, elapsedMs }) =>
          `${outcome === "won" ? "Won" : "Lost"} in ${formatDuration(elapsedMs)}`,
        Score: ({ score }) => formatNumber(score),
        Status: ({ status }) => <StatusBadge status={status} />,
      }}
      actions={({ id, mode, status }) =>
        MODES[mode].competitive && <ResultActions sessionId={id} mode={mode} status={status} />
      }
    />
  );
}
