import type { BoardEntry, BoardPage, PageOptions } from "fairdeal-client";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatNumber } from "../../design/format.ts";
import { useLastValue } from "../../design/live.ts";
import { Loaded } from "../../design/load.tsx";
import { Notice } from "../../design/notice.tsx";
import { plural, t } from "../../language/text.ts";
import { aidsText } from "../../parts/aids.ts";
import { Choice } from "../../parts/choice.tsx";
import { Name } from "../../parts/name.tsx";
import { ReplayLink } from "../../parts/result.tsx";
import { useConnection, useRead } from "../../shell/connected.tsx";
import "./boards.css";

/** A screenful, so that "around me" shows you without scrolling. */
const PAGE_SIZE = 10;
const MEDALS = 3;

const ANCHORS = [
  ["top", t("Top")],
  ["me", t("Around me")],
] as const;

export type Anchor = (typeof ANCHORS)[number][0];

export function anchorIn(query: URLSearchParams): Anchor {
  return query.get("around") === "me" ? "me" : "top";
}

interface RankingProps<Page extends BoardPage> {
  read: (options: PageOptions) => Promise<Page>;
  /** The part that is shown first. */
  start: Anchor;
  /** The heading of the score's column. */
  unit: string;
  /** How a player gets onto this board. */
  howToEnter: string;
  /** Shown around a player who is not on this board, in place of the usual notice. */
  unlisted?: ComponentChildren;
  /** Whether an entry's replay can be watched. */
  replays: boolean;
  /** Beside the choice of "Top" and "Around me". */
  caption?: (page: Page, reload: () => void) => ComponentChildren;
  /** Under a player's name. */
  detail?: (entry: Page["entries"][number]) => ComponentChildren;
}

/** Any board, paged both ways. Give each board its own `key`. */
export function Ranking<Page extends BoardPage>(props: RankingProps<Page>): JSX.Element {
  const { player } = useConnection().client;
  const [{ anchor, cursor }, setPlace] = useState<{ anchor: Anchor; cursor?: string }>({
    anchor: props.start,
  });
  const around = anchor === "me" && cursor === undefined ? player.id : undefined;
  const load = useRead(
    (_, call) => props.read({ ...call, limit: PAGE_SIZE, cursor, around }),
    [cursor, around],
  );
  const shown = useLastValue(load);
  const board = useRef<HTMLDivElement>(null);
  // A link to your own row shows it, however far down the page the board is.
  useLayoutEffect(() => {
    if (props.start === "me")
      board.current!.querySelector("[aria-current], .unlisted")?.scrollIntoView({ block: "nearest" });
  }, [shown.state]);
  const turn = (title: string, to: string | null): JSX.Element => (
    <button class="button" aria-disabled={to === null} onClick={() => to && setPlace({ anchor, cursor: to })}>
      {title}
    </button>
  );
  return (
    <div ref={board} class="stack ranking" aria-busy={load.state === "loading"}>
      <div class="heading">
        <Choice
          label={t("Part of the board")}
          options={ANCHORS}
          value={anchor}
          onChange={(to) => setPlace({ anchor: to })}
        />
        {shown.state === "ready" && props.caption?.(shown.value, load.reload)}
      </div>
      <Loaded load={shown} waiting={t("Loading the board")}>
        {(page) =>
          page.entries.length === 0 ? (
            (anchor === "me" && props.unlisted) || (
              <Notice
                kind="empty"
                title={page.total === 0 ? t("Nobody is on this board") : t("You are not on this board")}
                text={props.howToEnter}
              />
            )
          ) : (
            <>
              <Entries {...props} entries={page.entries} you={player.id} />
              <div class="pager">
                {page.total > page.entries.length && turn(t("Higher"), page.previous)}
                <span class="muted number" role="status">
                  {t("{first} to {last} of {players}", {
                    first: formatNumber(page.entries[0]!.rank),
                    last: formatNumber(page.entries.at(-1)!.rank),
                    players: plural(page.total, "{count} player", "{count} players"),
                  })}
                </span>
                {page.total > page.entries.length && turn(t("Lower"), page.next)}
              </div>
            </>
          )
        }
      </Loaded>
    </div>
  );
}

function Entries<Page extends BoardPage>(
  props: RankingProps<Page> & { entries: readonly BoardEntry[]; you: string },
): JSX.Element {
  const { entries, you, unit, replays, detail } = props;
  return (
    <table class="data-table number">
      <thead>
        <tr>
          <th class="text" style={{ width: `${Math.max(4, String(entries.at(-1)!.rank).length + 2) + 2}ch` }}>
            {t("Rank")}
          </th>
          <th class="text">{t("Player")}</th>
          <th class="ranking-score">{unit}</th>
          {replays && (
            <th class="ranking-replay">
              <span class="visually-hidden">{t("Replay")}</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <tr key={entry.playerId} aria-current={entry.playerId === you || undefined}>
            <td class="text">
              <span class="rank" data-medal={entry.rank <= MEDALS ? entry.rank : undefined}>
                {formatNumber(entry.rank)}
              </span>
            </td>
            <th class="text" scope="row">
              <Name playerId={entry.playerId} name={entry.name} you={entry.playerId === you} />
              {detail?.(entry)}
              {entry.aids && (
                <small class="muted"> {t("With {aids}", { aids: aidsText(entry.aids).toLowerCase() })}</small>
              )}
            </th>
            <td>
              <strong>{formatNumber(entry.score)}</strong>
            </td>
            {replays && (
              <td class="ranking-replay">
                {entry.sessionId && <ReplayLink sessionId={entry.sessionId} of={entry.name} />}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
