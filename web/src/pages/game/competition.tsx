import type { PlayOptions } from "fairdeal-client";
import type { JSX } from "preact";
import { formatDuration, formatNumber } from "../../design/format.ts";
import { RARELY } from "../../design/live.ts";
import { clientFor } from "../../games/own/client.ts";
import { plural, rich, t } from "../../language/text.ts";
import { Form } from "../../parts/form.tsx";
import type { Preset } from "../../parts/game-choice.tsx";
import { Panel } from "../../parts/panel.tsx";
import { startGame } from "../../play/start.ts";
import { MODE_TITLES } from "../../play/words.ts";
import { titleOf, useConnection, useRead } from "../../shell/connected.tsx";
import type { OfferedGame } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { navigate } from "../../shell/router.ts";
import { DailyAction } from "../daily/attempt.tsx";

export interface ModeProps {
  game: OfferedGame;
  preset: Preset;
}

const CAPACITIES = [8, 7, 6, 5, 4, 3, 2];
/** As many as fit the card. The rest are a link away. */
const TOURNAMENTS_SHOWN = 2;

// A mode's figures are extras: while they are loading or out of reach, its buttons still work.

export function RankedMode({ game, preset }: ModeProps): JSX.Element {
  const rank = useRead(
    (client, call) => client.rank(game.name, { ...call, preset: preset.name }),
    [preset],
    RARELY,
  );
  const best = rank.state === "ready" ? rank.value : null;
  return (
    <Panel
      title={t("Ranked")}
      icon="boards"
      aside={<a href={paths.boards(game.name, { preset: preset.name })}>{t("Board")}</a>}
    >
      <p class="muted">
        {t("{time} on the clock and no hints. Your best score goes on the boards.", {
          time: formatDuration(preset.rankedSeconds! * 1000),
        })}
      </p>
      {best && (
        <p>
          {rich("Your best is {score}, in place {rank}.", {
            score: <strong>{formatNumber(best.score)}</strong>,
            rank: formatNumber(best.rank),
          })}
        </p>
      )}
      <div class="row">
        <StartButton game={game} preset={preset} mode="ranked" title={t("Play ranked")} />
      </div>
    </Panel>
  );
}

export function DailyMode({ game }: Pick<ModeProps, "game">): JSX.Element {
  const load = useRead((client, call) => client.dailies.get(game.name, call), [], RARELY);
  const today = load.state === "ready" ? load.value : null;
  const streak = today?.streaks?.played.current ?? 0;
  return (
    <Panel
      title={t("Daily")}
      icon="calendar"
      aside={<a href={paths.daily(game.name)}>{t("Board and past days")}</a>}
    >
      <p class="muted">{t("One deal a day, the same for everyone. You have one attempt.")}</p>
      {streak > 0 && (
        <p>
          {rich("You have played {days} in a row.", {
            days: <strong>{plural(streak, "{count} day", "{count} days")}</strong>,
          })}
        </p>
      )}
      <DailyAction game={game} attempt={today?.attempt ?? null} />
    </Panel>
  );
}

export function DuelMode({ game, preset }: ModeProps): JSX.Element {
  const ratings = useRead((client, call) => client.ratings.mine(call), [], RARELY);
  const mine =
    ratings.state === "ready" &&
    ratings.value.find(
      (each) => each.game === game.name && each.preset === preset.name && each.edition === preset.edition,
    );
  const board = paths.boards(game.name, { preset: preset.name, board: "rating" });
  return (
    <Panel title={t("Duels")} icon="duel" aside={<a href={board}>{t("Ratings")}</a>}>
      <p class="muted">{t("Race a rival on one deal, or play now and let a rival answer within a day.")}</p>
      {mine && (
        <p>
          {mine.provisional
            ? rich("Your rating is {rating}, and still provisional.", {
                rating: <strong>{mine.rating}</strong>,
              })
            : rich("Your rating is {rating}.", { rating: <strong>{mine.rating}</strong> })}
        </p>
      )}
      <div class="row">
        <StartButton game={game} preset={preset} mode="duel" title={MODE_TITLES.duel} />
        <StartButton game={game} preset={preset} mode="async-duel" title={MODE_TITLES["async-duel"]} />
      </div>
    </Panel>
  );
}

export function PrivateMode({ game, preset }: ModeProps): JSX.Element {
  const { client } = useConnection();
  async function create(field: (name: string) => string): Promise<void> {
    const match = await (
      await clientFor(client, game.name)
    ).matches.create(game.name, {
      preset: preset.name,
      capacity: Number(field("capacity")),
    });
    match.close();
    navigate(paths.lobby(match.info.code!));
  }
  return (
    <Panel title={t("Private match")} icon="link" aside={<a href={paths.matches}>{t("Have a code?")}</a>}>
      <p class="muted">{t("Send friends a link, and race them on one deal.")}</p>
      <Form action={t("Create a match")} variant="plain" onSubmit={create}>
        <label class="field inline">
          {t("Players, at most")}
          <select name="capacity">
            {CAPACITIES.map((capacity) => (
              <option key={capacity}>{capacity}</option>
            ))}
          </select>
        </label>
      </Form>
    </Panel>
  );
}

export function TournamentMode({ game }: Pick<ModeProps, "game">): JSX.Element {
  const { games } = useConnection();
  const load = useRead(
    (client, call) => client.tournaments.list({ ...call, game: game.name, limit: TOURNAMENTS_SHOWN }),
    [],
    RARELY,
  );
  const tournaments = load.state === "ready" ? load.value.tournaments : null;
  return (
    <Panel title={t("Tournaments")} icon="trophy" aside={<a href={paths.tournaments}>{t("See all")}</a>}>
      <p class="muted">
        {t("Several rounds, played when it suits you.")}{" "}
        {tournaments?.length === 0 && t("None is planned just now.")}
      </p>
      {tournaments?.map((tournament) => (
        <a key={tournament.id} class="summary mode-link" href={paths.tournament(tournament.id)}>
          <bdi>{tournament.name}</bdi>
          <small>
            {titleOf(games, tournament)} · {plural(tournament.rounds, "{count} round", "{count} rounds")}
          </small>
        </a>
      ))}
    </Panel>
  );
}

function StartButton({
  game,
  preset,
  mode,
  title,
}: ModeProps & Pick<PlayOptions, "mode"> & { title: string }): JSX.Element {
  return (
    <button class="button" onClick={() => startGame(game.name, { mode, preset: preset.name })}>
      {title}
    </button>
  );
}
