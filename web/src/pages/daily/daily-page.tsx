import type { Daily, DailyDay } from "fairdeal-client";
import type { JSX } from "preact";
import { formatNumber } from "../../design/format.ts";
import { RARELY } from "../../design/live.ts";
import { Loaded } from "../../design/load.tsx";
import { rich, t } from "../../language/text.ts";
import { GameChoice, momentIn } from "../../parts/game-choice.tsx";
import type { GamePageProps } from "../../parts/game-choice.tsx";
import { PagedList } from "../../parts/paged-list.tsx";
import { Figures, Heading, Panel } from "../../parts/panel.tsx";
import { ResultBadge } from "../../parts/result.tsx";
import { Thumbnail } from "../../parts/thumbnail.tsx";
import { formatPeriod, TimeLeft, When } from "../../parts/time.tsx";
import { titleOf, useConnection, useRead } from "../../shell/connected.tsx";
import type { OfferedGame } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { Period } from "../boards/period.tsx";
import { anchorIn, Ranking } from "../boards/ranking.tsx";
import type { Anchor } from "../boards/ranking.tsx";
import { DailyAction } from "./attempt.tsx";
import "./daily.css";

const DAYS_SHOWN = 7;

export function DailyPage({ game, query }: GamePageProps): JSX.Element {
  const today = useRead((client, call) => client.dailies.get(game.name, call), [game]);
  return (
    <div class="page">
      <Heading title={t("Daily")} lead={t("One deal a day, the same for everyone. You have one attempt.")}>
        <GameChoice game={game} to={paths.daily} />
      </Heading>
      <Loaded load={today} waiting={t("Loading today's challenge")}>
        {(day) => (
          <div class="columns side-first daily">
            <Today game={game} today={day} onReset={today.reload} />
            <DayBoard game={game} at={momentIn(query) ?? day.startsAt} start={anchorIn(query)} />
            <Days key={day.startsAt} game={game} />
          </div>
        )}
      </Loaded>
    </div>
  );
}

function Today({
  game,
  today,
  onReset,
}: {
  game: OfferedGame;
  today: Daily;
  onReset: () => void;
}): JSX.Element {
  const { client, games } = useConnection();
  const { played, won } = today.streaks!;
  return (
    <Panel title={t("Today")} icon="calendar" aside={<span class="muted">{titleOf(games, today)}</span>}>
      <Thumbnail game={game} />
      <DailyAction game={game} attempt={today.attempt} />
      <Figures
        of={{
          [t("Days in a row")]: played.current,
          [t("Wins in a row")]: won.current,
          [t("Best streak")]: played.best,
        }}
      />
      <p class="muted">
        {today.rank !== null &&
          `${t("You are in place {rank} of {total}.", { rank: formatNumber(today.rank), total: formatNumber(today.total) })} `}
        {rich("Next deal in {time}.", {
          time: <TimeLeft until={today.endsAt} clock={client} onDue={onReset} />,
        })}
      </p>
    </Panel>
  );
}

function DayBoard({ game, at, start }: { game: OfferedGame; at: number; start: Anchor }): JSX.Element {
  const { client } = useConnection();
  const load = useRead((_, call) => client.dailies.get(game.name, { ...call, at }), [at], RARELY);
  return (
    <Panel title={t("The day's board")} icon="boards">
      <Loaded load={load} waiting={t("Loading the board")}>
        {(day) => (
          <>
            <Ranking
              read={(page) => client.dailies.board(game.name, { ...page, at: day.startsAt })}
              start={start}
              unit={t("Score")}
              howToEnter={
                day.endsAt > day.now ? t("Play today's deal to take a place.") : t("This day is over.")
              }
              replays={day.opensAt <= day.now}
              caption={() => (
                <Period period={day} to={(to) => paths.daily(game.name, to)} onReset={load.reload} />
              )}
            />
            {day.opensAt > day.now && (
              <small class="muted">
                {rich("Replays open once nobody can still play this deal: {time}.", {
                  time: <When at={day.opensAt} />,
                })}
              </small>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Days({ game }: { game: OfferedGame }): JSX.Element {
  const { dailies } = useConnection().client;
  return (
    <Panel title={t("Day by day")} icon="clock">
      <PagedList<DailyDay>
        waiting={t("Loading the days")}
        pace={RARELY}
        read={async (page) => {
          const { days, next } = await dailies.days(game.name, { ...page, limit: DAYS_SHOWN });
          return { items: days, next };
        }}
        empty={<p class="muted">{t("Nobody has played a daily deal yet.")}</p>}
      >
        {(day) => (
          <li key={day.startsAt}>
            <a class="summary" href={paths.daily(game.name, day.startsAt)}>
              {formatPeriod(day)}
            </a>
            {day.attempt?.result ? (
              <>
                <ResultBadge result={day.attempt.result} />
                <strong class="number">{formatNumber(day.attempt.result.score)}</strong>
              </>
            ) : (
              <span class="muted">{day.attempt ? t("In progress") : t("Not played")}</span>
            )}
          </li>
        )}
      </PagedList>
    </Panel>
  );
}
