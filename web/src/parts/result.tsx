import type { Result } from "fairdeal-client";
import type { JSX } from "preact";
import { Icon } from "../design/icon.tsx";
import { paths } from "../shell/paths.ts";

export function ResultBadge({ result }: { result: Pick<Result, "outcome" | "status"> }): JSX.Element {
  if (result.status === "held") return <span class="badge">Under review</span>;
  if (result.status === "void") return <span class="badge bad">Void</span>;
  return result.outcome === "won" ? (
    <span class="badge good">Solved</span>
  ) : (
    <span class="badge">Unsolved</span>
  );
}

/** `of` tells it from the other replays of a list. */
export function ReplayLink({ sessionId, of }: { sessionId: string; of: string }): JSX.Element {
  return (
    <a
      class="button round quiet"
      href={paths.replay(sessionId)}
      aria-label={`Replay of ${of}`}
      title="Replay"
    >
      <Icon name="play" />
    </a>
  );
}
