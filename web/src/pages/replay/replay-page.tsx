import { FairdealError } from "fairdeal-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatWait } from "../../design/format.ts";
import { ONCE } from "../../design/live.ts";
import { Loaded } from "../../design/load.tsx";
import { Notice } from "../../design/notice.tsx";
import { errorText } from "../../language/errors.ts";
import { t } from "../../language/text.ts";
import { Heading } from "../../parts/panel.tsx";
import { useRead } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { checkFile, checkSession } from "./check.ts";
import { Viewer } from "./viewer.tsx";

/** Past the verifier's own limit, so that it refuses a huge file without all of it being read. */
const MOST_BYTES_READ = 16 * 2 ** 20;

export function ReplayPage({ id }: { id: string }): JSX.Element {
  const load = useRead((client, call) => checkSession(client, id, call), [], ONCE);
  const player = load.state === "ready" ? load.value.player : null;
  const error = load.state === "failed" && load.error instanceof FairdealError ? load.error : null;
  return (
    <div class="page replay-page">
      <Heading title={player ? t("Replay of {name}", { name: player.name }) : t("Replay")}>
        <a href={paths.replay()}>{t("Check a file")}</a>
      </Heading>
      {error?.code === "replay.sealed" ? (
        <Notice
          kind="empty"
          title={
            error.retryAfterMs
              ? t("This replay opens in {time}", { time: formatWait(error.retryAfterMs) })
              : t("This replay is sealed")
          }
          text={errorText(error)}
        />
      ) : (
        <Loaded load={load} waiting={t("Checking the replay")}>
          {(checked) => <Viewer {...checked} />}
        </Loaded>
      )}
    </div>
  );
}

export function ReplayFilePage(): JSX.Element {
  const [file, setFile] = useState<File>();
  const load = useRead(
    async (client, call) => file && checkFile(client, await file.slice(0, MOST_BYTES_READ).text(), call),
    [file],
    ONCE,
  );
  return (
    <div class="page replay-page">
      <Heading
        title={t("Check a replay")}
        lead={file ? <bdi>{file.name}</bdi> : t("The file stays on your device.")}
      >
        <label class="button primary file-button">
          {t("Open a replay file")}
          <input
            class="visually-hidden"
            type="file"
            accept=".json,application/json"
            onChange={({ currentTarget: input }) => {
              setFile(input.files?.[0] ?? file);
              // So that the same file can be opened again after an edit.
              input.value = "";
            }}
          />
        </label>
      </Heading>
      {file ? (
        <Loaded load={load} waiting={t("Checking the replay")}>
          {(checked) => <Viewer {...checked!} />}
        </Loaded>
      ) : (
        <div class="card">
          <Notice
            kind="empty"
            title={t("No file yet")}
            text={t(
              "Download any replay from a board or your profile, and open it here. Your browser deals the game again, plays every move and checks the server's signature.",
            )}
          />
        </div>
      )}
    </div>
  );
}
