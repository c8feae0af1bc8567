import type { Match } from "fairdeal-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { explain } from "../design/notice.tsx";
import { paths } from "../shell/paths.ts";
import { navigate } from "../shell/router.ts";
import { useStandings } from "./standings.ts";

/** Opens or joins the next lobby of a private match, once everyone has finished. */
export function Rematch({ match }: { match: Match }): JSX.Element {
  useStandings(match);
  const [failure, setFailure] = useState<string>();
  const { phase, rematchId } = match.info;
  async function enter(): Promise<void> {
    const next = await match.rematch();
    next.close();
    navigate(paths.lobby(next.info.code!), { replace: true });
  }
  return (
    <>
      {failure && <p role="alert">{failure}</p>}
      <button
        class="button primary"
        disabled={phase !== "finished"}
        onClick={() => void enter().catch((error: unknown) => setFailure(explain(error).text))}
      >
        {rematchId ? "Join the rematch" : "Rematch"}
      </button>
    </>
  );
}
