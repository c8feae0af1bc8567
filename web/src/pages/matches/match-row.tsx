import type { MatchInfo, MatchPlayer } from "fairdeal-client";
import type { JSX } from "preact";
import { formatChange, formatNumber } from "../../design/format.ts";
import { t } from "../../language/text.ts";
import { Name } from "../../parts/name.tsx";
import { ReplayLink, ResultBadge } from "../../parts/result.tsx";
import { When } from "../../parts/time.tsx";
import { MatchWait } from "../../play/match-wait.tsx";
import { awaitsReview } from "../../play/standings.ts";
import { MODE_TITLES } from "../../play/words.ts";
import { titleOf, useConnection } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { ReportButton } from "./report.tsx";
import "./matches.css";

const CANCELLATIONS = {
  no_show: t("Cancelled: someone did not show up"),
  left: t("Cancelled: everyone left"),
  expired: t("Cancelled: nobody came"),
};

/** One of the player's own matches, with the way back into it or its results. */
export function MatchRow({ match }: { match: MatchInfo }): JSX.Element {
  const { client, games } = useConnection();
  const me = match.players.find(({ playerId }) => playerId === client.player.id);
  const back = wayBack(match, me, client.now());
  return (
    <li>
      <div class="summary">
        <strong>{titleOf(games, match)}</strong>
        <small>
          {MODE_TITLES[match.mode]} · <When at={match.createdAt} />
        </small>
      </div>
      <Status match={match} me={me} />
      {back && (
        <a class="button" href={back.href}>
          {back.title}
        </a>
      )}
      {me?.result && <MatchWait match={match} clock={client} />}
      {match.phase === "finished" && <Results match={match} />}
    </li>
  );
}

export function Results({ match }: { match: MatchInfo }): JSX.Element {
  const { id } = useConnection().client.player;
  const played = match.players.some(({ playerId }) => playerId === id);
  const players = match.players.toSorted((a, b) => (a.rank ?? Infinity) - (b.rank ?? Infinity));
  return (
    <ol class="match-results number">
      {players.map((player) => (
        <li key={player.playerId}>
          <span class="rank" data-medal={player.rank === 1 ? 1 : undefined}>
            {player.rank ?? "–"}
          </span>
          <Name playerId={player.playerId} name={player.name} you={player.playerId === id} />
          {player.result && player.result.status !== "accepted" ? (
            <ResultBadge result={player.result} />
          ) : (
            <strong>{formatNumber(player.result?.score ?? 0)}</strong>
          )}
          <span>
            {player.sessionId && <ReplayLink sessionId={player.sessionId} of={player.name} />}
            {played && player.playerId !== id && <ReportButton matchId={match.id} player={player} />}
          </span>
        </li>
      ))}
    </ol>
  );
}

function wayBack(
  match: MatchInfo,
  me: MatchPlayer | undefined,
  now: number,
): { title: string; href: string } | null {
  const { code, endedAt, rematchFrom, rematchId } = match;
  if (me?.sessionId && me.result === null) return { title: t("Continue"), href: paths.play(me.sessionId) };
  // A rematch is listed by itself.
  if (code === null || rematchId !== null) return null;
  if (rematchFrom !== null && rematchFrom <= now) return { title: t("Rematch"), href: paths.lobby(code) };
  return endedAt === null ? { title: t("Continue"), href: paths.lobby(code) } : null;
}

function Status({ match, me }: { match: MatchInfo; me: MatchPlayer | undefined }): JSX.Element {
  const { phase, cancelled, ratings, players } = match;
  if (cancelled) return <span class="badge">{CANCELLATIONS[cancelled]}</span>;
  if (phase === "waiting" && me?.result) return <span class="badge">{t("Waiting for a rival")}</span>;
  if (phase !== "finished")
    return <span class="badge">{phase === "lobby" ? t("In the lobby") : t("In progress")}</span>;
  if (me && awaitsReview(me, players)) return <span class="badge">{t("Under review")}</span>;
  if (ratings === "annulled" || !me?.rank) return <span class="badge">{t("Annulled")}</span>;
  const change = me.ratingChange && ` ${formatChange(me.ratingChange.after - me.ratingChange.before)}`;
  if (me.rank > 1)
    return (
      <span class="badge bad">
        {players.length > 2 ? t("Place {rank}", { rank: me.rank }) : t("Lost")}
        {change}
      </span>
    );
  const shared = players.some((other) => other !== me && other.rank === 1);
  return (
    <span class={shared ? "badge" : "badge good"}>
      {shared ? t("Draw") : t("Won")}
      {change}
    </span>
  );
}
