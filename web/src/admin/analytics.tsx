import type { AnalyticsExport, GameFigures, LevelFigures, PresetFigures } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatDuration, formatNumber } from "../design/format.ts";
import { RARELY } from "../design/live.ts";
import { Loaded } from "../design/load.tsx";
import { explain } from "../design/notice.tsx";
import { Choice } from "../parts/choice.tsx";
import { Panel } from "../parts/panel.tsx";
import { MODE_TITLES } from "../play/words.ts";
import { save } from "./action.tsx";
import { BarChart } from "./bar-chart.tsx";
import { useDesk, useRead } from "./operator.ts";
import { Page } from "./page.tsx";
import { Records } from "./records.tsx";

const SPANS = ["7", "30", "90", "365"].map((days) => [days, `${days} days`] as const);
const LEVELS_AT_ONCE = 25;
const DATE = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeZone: "UTC" });

export function AnalyticsPage(): JSX.Element {
  const [span, setSpan] = useState("30");
  const length = Number(span);
  const load = useRead(
    ({ analytics }, signal) =>
      Promise.all([analytics.days({ days: length, signal }), analytics.presets({ days: length, signal })]),
    [span],
    RARELY,
  );
  return (
    <Page
      title="Analytics"
      actions={<Choice label="Period" options={SPANS} value={span} onChange={setSpan} />}
    >
      <Loaded load={load} waiting="Loading the figures">
        {([{ days, from, to }, { presets, catchingUp }]) => (
          <>
            {catchingUp && (
              <p role="status">Earlier games are still being counted, so these figures are too low.</p>
            )}
            <Panel title="Days" aside={<Download table="days" from={from} to={to} />}>
              <div class="chart-grid">
                {(["players", "starts"] as const).map((figure) => (
                  <BarChart
                    key={figure}
                    title={figure === "players" ? "Daily players" : "Games started"}
                    rows={days}
                    labelOf={({ day }) => DATE.format(new Date(day))}
                    series={[
                      {
                        title: figure === "players" ? "Players" : "Games",
                        as: "part",
                        of: (day) => day[figure],
                      },
                    ]}
                  />
                ))}
              </div>
            </Panel>
            <Panel title="Presets" aside={<Download table="presets" from={from} to={to} />}>
              <Presets presets={presets} />
            </Panel>
          </>
        )}
      </Loaded>
      <Packs />
    </Page>
  );
}

function Download(choice: AnalyticsExport): JSX.Element {
  const { operator, changed } = useDesk();
  const download = (): Promise<void> =>
    operator.analytics
      .export(choice)
      .then(save)
      .then(changed, (error: unknown) => changed(`Not saved. ${explain(error).text}`));
  return (
    <button class="button" aria-label={`Download CSV of ${choice.table}`} onClick={download}>
      Download CSV
    </button>
  );
}

function Gauge({ value, most, text }: { value: number | null; most: number; text: string }): JSX.Element {
  return (
    <span class="gauge" style={{ "--share": `${(100 * (value ?? 0)) / (most || 1)}%` }}>
      {text}
    </span>
  );
}

const percent = (value: number | null): string => (value === null ? "–" : `${formatNumber(value)}%`);
const duration = (seconds: number | null): string =>
  seconds === null ? "–" : formatDuration(seconds * 1000 + 500);
const boostersUsed = ({ boosters }: GameFigures): number =>
  Object.values(boosters).reduce((a, b) => a + b, 0);

const GAME_COLUMNS: Record<string, (row: GameFigures) => JSX.Element | string> = {
  Starts: ({ starts }) => formatNumber(starts),
  Wins: ({ wins }) => formatNumber(wins),
  Quits: ({ quits }) => formatNumber(quits),
  Unfinished: ({ unfinished }) => formatNumber(unfinished),
  Boosters: (row) => (
    <span
      title={Object.entries(row.boosters)
        .map((used) => used.join(": "))
        .join(", ")}
    >
      {formatNumber(boostersUsed(row))}
    </span>
  ),
  "Win rate": ({ winRate }) => <Gauge value={winRate} most={100} text={percent(winRate)} />,
};

function Presets({ presets }: { presets: readonly PresetFigures[] }): JSX.Element {
  const longest = Math.max(
    ...presets.flatMap((each) => [each.medianSeconds ?? 0, each.medianWinSeconds ?? 0]),
  );
  const time = (seconds: number | null): JSX.Element => (
    <Gauge value={seconds} most={longest} text={duration(seconds)} />
  );
  return (
    <Records
      rows={presets}
      keyOf={({ game, preset, edition, mode }) => [game, preset, edition, mode].join()}
      empty="No games were dealt on these days."
      columns={{
        Preset: ({ title, edition, mode }) => (
          <>
            <bdi>{title}</bdi>
            <small class="muted">
              {MODE_TITLES[mode]}
              {edition > 1 && `, edition ${edition}`}
            </small>
          </>
        ),
        ...GAME_COLUMNS,
        "Median game": ({ medianSeconds }) => time(medianSeconds),
        "Median win": ({ medianWinSeconds }) => time(medianWinSeconds),
      }}
    />
  );
}

function Packs(): JSX.Element {
  const offer = useRead(({ catalogue }, signal) => catalogue.read({ signal }), [], RARELY);
  const [chosen, setChosen] = useState("");
  return (
    <Loaded load={offer} waiting="Loading the packs">
      {({ games }) => {
        const packs = games.flatMap((game) =>
          game.packs.map(({ name, title }) => ({
            key: `${game.name} ${name}`,
            game: game.name,
            pack: name,
            title: `${game.title} · ${title}`,
          })),
        );
        const shown = packs.find(({ key }) => key === chosen) ?? packs[0];
        return (
          <Panel
            title="Levels"
            aside={shown && <Download table="levels" game={shown.game} pack={shown.pack} />}
          >
            {shown ? (
              <>
                <label class="field pack-choice">
                  Pack, since it was first published
                  <select value={shown.key} onChange={({ currentTarget }) => setChosen(currentTarget.value)}>
                    {packs.map(({ key, title }) => (
                      <option key={key} value={key}>
                        {title}
                      </option>
                    ))}
                  </select>
                </label>
                <Levels key={shown.key} game={shown.game} pack={shown.pack} />
              </>
            ) : (
              <p class="muted">The catalogue has no packs of levels.</p>
            )}
          </Panel>
        );
      }}
    </Loaded>
  );
}

function labelOf({ number, title }: LevelFigures): string {
  return title === `Level ${number}` ? title : `${number}. ${title}`;
}

function Levels({ game, pack }: { game: string; pack: string }): JSX.Element {
  const load = useRead(({ analytics }, signal) => analytics.pack(game, pack, { signal }), [], RARELY);
  const [listed, setListed] = useState(LEVELS_AT_ONCE);
  return (
    <Loaded load={load} waiting="Loading the levels">
      {({ levels }) => (
        <>
          <LevelCharts levels={levels} />
          <Records
            rows={levels.slice(0, listed)}
            keyOf={({ id }) => id}
            empty="This pack has no levels."
            columns={{
              Level: (level) => <bdi>{labelOf(level)}</bdi>,
              Players: ({ players }) => formatNumber(players),
              Winners: ({ winners }) => formatNumber(winners),
              "Attempts to win": ({ attemptsToWin }) => attemptsToWin?.toFixed(1) ?? "–",
              ...GAME_COLUMNS,
              Simulated: ({ simulatedWinRate: rate }) => (
                <Gauge value={rate} most={100} text={percent(rate)} />
              ),
              Par: ({ par }) => par ?? "–",
            }}
          />
          {listed < levels.length && (
            <button class="button" onClick={() => setListed(listed * 4)}>
              Show more levels
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}

function LevelCharts({ levels }: { levels: readonly LevelFigures[] }): JSX.Element {
  const axis = { rows: levels, labelOf };
  return (
    <div class="chart-grid">
      <BarChart
        {...axis}
        title="Funnel through the pack"
        series={[
          { title: "Started it", as: "whole", of: ({ players }) => players },
          { title: "Won it", as: "part", of: ({ winners }) => winners },
        ]}
      />
      <BarChart
        {...axis}
        title="Win rate"
        percent
        series={[
          { title: "Players", as: "whole", of: ({ winRate }) => winRate },
          { title: "Simulated player", as: "line", of: ({ simulatedWinRate }) => simulatedWinRate },
        ]}
      />
      <BarChart
        {...axis}
        title="Attempts to the first win"
        series={[{ title: "Mean", as: "whole", of: ({ attemptsToWin }) => attemptsToWin }]}
      />
      <BarChart
        {...axis}
        title="Games and boosters"
        series={[
          { title: "Starts", as: "whole", of: ({ starts }) => starts },
          { title: "Quits", as: "part", of: ({ quits }) => quits },
          { title: "Boosters used", as: "line", of: boostersUsed },
        ]}
      />
    </div>
  );
}
