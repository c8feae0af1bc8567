import type { Replay, Verdict } from "fairdeal-client/replay";
import type { JSX } from "preact";
import { formatDuration, formatNumber } from "../../design/format.ts";
import { Icon } from "../../design/icon.tsx";
import { Notice } from "../../design/notice.tsx";
import { findGame } from "../../games/offer.ts";
import { errorText } from "../../language/errors.ts";
import { t } from "../../language/text.ts";
import { aidsText } from "../../parts/aids.ts";
import { download } from "../../parts/download.ts";
import { Name } from "../../parts/name.tsx";
import { Figures, Panel } from "../../parts/panel.tsx";
import { ResultBadge } from "../../parts/result.tsx";
import { When } from "../../parts/time.tsx";
import { MODE_TITLES } from "../../play/words.ts";
import { titleOf, useConnection } from "../../shell/connected.tsx";
import type { Checked } from "./check.ts";
import { ReplayPlayer } from "./player.tsx";
import "./viewer.css";

export function Viewer({ verdict, playback, player, served }: Checked): JSX.Element {
  if (served && !verdict.ok && verdict.code === "replay.unsupported") {
    return (
      <div class="columns">
        <div class="card">
          <Notice
            kind="empty"
            title={t("This game cannot be replayed in the browser")}
            text={t("The site does not have its rules. You can download the signed replay.")}
          />
        </div>
        <Facts replay={served} verdict={verdict} player={player} />
      </div>
    );
  }
  if (!playback.ok) return <Mark verdict={verdict} />;
  const game = findGame(playback.replay.game);
  return (
    <div class="columns viewer">
      <Mark verdict={verdict} />
      <ReplayPlayer game={game} steps={playback.steps} />
      <Facts replay={playback.replay} verdict={verdict} player={player} />
    </div>
  );
}

function Mark({ verdict }: { verdict: Verdict }): JSX.Element {
  return (
    <div class={`card verdict ${verdict.ok ? "holds" : "fails"}`} role={verdict.ok ? "status" : "alert"}>
      <Icon name={verdict.ok ? "shield" : "alert"} />
      <h2>{verdict.ok ? t("Verified") : t("Not verified")}</h2>
      <p>
        {verdict.ok
          ? t("Your browser replayed every move, and reached the result that this server signed.")
          : errorText(verdict)}
      </p>
    </div>
  );
}

function Facts({ replay, verdict, player }: Omit<Checked, "playback"> & { replay: Replay }): JSX.Element {
  const { client, games } = useConnection();
  const { result, mode, sessionId, commitment } = replay;
  const proof = {
    [t("Session")]: sessionId,
    [t("Player")]: replay.playerId,
    [t("Commitment")]: commitment,
    [t("Signing key")]: verdict.ok ? verdict.keyId : null,
  };
  return (
    <Panel title={verdict.ok ? t("Result") : t("Claimed result")} aside={<ResultBadge result={result} />}>
      {player && <Name {...player} you={player.playerId === client.player.id} />}
      <div>
        <strong>{titleOf(games, replay)}</strong>
        <p class="muted">
          {MODE_TITLES[mode]}
          {/* An unchecked file may name a time that no calendar has. */}
          {verdict.ok && (
            <>
              {" "}
              · <When at={result.finishedAt} />
            </>
          )}
        </p>
      </div>
      <Figures
        of={{
          [t("Score")]: formatNumber(result.score),
          [t("Time")]: formatDuration(result.elapsedMs),
          [t("Moves")]: result.moves,
        }}
      />
      {result.aids && <p class="muted">{t("Aids used: {aids}", { aids: aidsText(result.aids) })}</p>}
      <details class="proof">
        <summary>{t("Details of the proof")}</summary>
        <dl>
          {Object.entries(proof).map(
            ([name, value]) =>
              value && (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>{value}</dd>
                </div>
              ),
          )}
        </dl>
      </details>
      <button class="button" onClick={() => download(`replay-${sessionId}.json`, replay)}>
        <Icon name="download" /> {t("Download")}
      </button>
    </Panel>
  );
}
