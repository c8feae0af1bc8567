import type { Result } from "fairdeal-client";
import type { JSX } from "preact";
import { Icon } from "../design/icon.tsx";
import { t } from "../language/text.ts";
import { paths } from "../shell/paths.ts";

export function ResultBadge({ result }: { result: Pick<Result, "outcome" | "status"> }): JSX.Element {
  if (result.status === "held") return <span class="badge">{t("Under review")}</span>;
  if (result.status === "void") return <span class="badge bad">{t("Void")}</span>;
  return result.outcome === "won" ? (
    <span class="badge good">{t("Solved")}</span>
  ) : (
    <span class="badge">{t("Unsolved")}</span>
  );
}

/** `of` tells it from the other replays of a list. */
export function ReplayLink({ sessionId, of }: { sessionId: string; of: string }): JSX.Element {
  return (
    <a
      class="button round quiet"
      href={paths.replay(sessionId)}
      aria-label={t("Replay of {name}", { name: of })}
      title={t("Replay")}
    >
      <Icon name="play" />
    </a>
  );
}
