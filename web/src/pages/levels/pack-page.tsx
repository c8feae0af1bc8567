import type { LevelInfo, PackSummary } from "fairdeal-client";
import type { JSX } from "preact";
import { Icon } from "../../design/icon.tsx";
import { RARELY, useLastValue } from "../../design/live.ts";
import { Loaded } from "../../design/load.tsx";
import { localTitle, t } from "../../language/text.ts";
import { Heading } from "../../parts/panel.tsx";
import { readPack, startLevel } from "../../play/levels.ts";
import { useConnection, useRead } from "../../shell/connected.tsx";
import type { OfferedGame } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { NotFound } from "../not-found.tsx";
import { Download } from "./download.tsx";
import { LevelMap } from "./level-map.tsx";
import { requirementOf } from "./packs.tsx";

export function PackPage(names: { game: string; pack: string }): JSX.Element {
  const game = useConnection().games.find(({ name }) => name === names.game);
  const pack = game?.packs.find(({ name }) => name === names.pack);
  return game && pack ? <Pack key={`${game.name} ${pack.name}`} game={game} pack={pack} /> : <NotFound />;
}

/** A level that was given no title is called by its number. */
function ownTitle(level: LevelInfo | undefined): string | undefined {
  return level && !/^Level \d+$/.test(level.title) ? localTitle(level) : undefined;
}

function Pack({ game, pack }: { game: OfferedGame; pack: PackSummary }): JSX.Element {
  const load = useLastValue(
    useRead((client, call) => readPack(client, game.name, pack.name, call), [pack], RARELY),
  );
  const play = (level: number): void => startLevel(game.name, pack.name, level);
  return (
    <div class="page pack-page">
      <Heading title={pack.title} lead={<a href={paths.game(game.name)}>{game.title}</a>}>
        <a class="button" href={paths.packBoard(game.name, pack.name)}>
          <Icon name="boards" /> {t("Boards")}
        </a>
      </Heading>
      <Loaded load={load} waiting={t("Loading your progress")}>
        {({ levels, progress }) => (
          <section class="card panel" aria-label={t("Level map")} style={{ background: game.backdrop }}>
            {!progress.unlocked ? (
              <p>
                <Icon name="lock" /> {requirementOf(game, pack)}
              </p>
            ) : progress.openSessionId ? (
              <a class="button primary" href={paths.play(progress.openSessionId)}>
                <Icon name="play" /> {t("Continue")}
              </a>
            ) : (
              progress.won < progress.levelCount && (
                <button class="button primary" onClick={() => play(progress.next)}>
                  <Icon name="play" /> {t("Play level {level}", { level: progress.next })}
                </button>
              )
            )}
            <LevelMap progress={progress} titleOf={(level) => ownTitle(levels[level - 1])} onPlay={play} />
          </section>
        )}
      </Loaded>
      {/* The site has the rules of the built-in games only. */}
      {pack.offline && !game.own && <Download game={game.name} pack={pack.name} onChange={load.reload} />}
    </div>
  );
}
