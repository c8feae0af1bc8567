import type { MatchPlayer, ReportOptions } from "fairdeal-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../design/dialog.tsx";
import { Icon } from "../../design/icon.tsx";
import { t } from "../../language/text.ts";
import { Form } from "../../parts/form.tsx";
import { Name } from "../../parts/name.tsx";
import { useConnection } from "../../shell/connected.tsx";

type Cause = NonNullable<ReportOptions["cause"]>;

const CAUSES: Readonly<Record<Cause, string>> = {
  cheating: t("Cheating"),
  losing_on_purpose: t("Losing on purpose"),
  name: t("An offensive name"),
  other: t("Something else"),
};
/** The server's limit. */
const MAX_COMMENT_LENGTH = 500;

export function ReportButton({ matchId, player }: { matchId: string; player: MatchPlayer }): JSX.Element {
  const { reports } = useConnection().client;
  const [stage, setStage] = useState<"closed" | "writing" | "sent">("closed");
  const close = (): void => setStage("closed");
  async function send(field: (name: string) => string): Promise<void> {
    await reports.send(matchId, player.playerId, {
      cause: field("cause") as Cause,
      comment: field("comment"),
    });
    setStage("sent");
  }
  return (
    <>
      <button
        class="button round quiet muted"
        aria-label={t("Report {name}", { name: player.name })}
        title={t("Report")}
        onClick={() => setStage("writing")}
      >
        <Icon name="flag" />
      </button>
      {stage !== "closed" && (
        <Dialog title={t("Report a player")} onClose={close}>
          <Name playerId={player.playerId} name={player.name} />
          {stage === "sent" ? (
            <form method="dialog" class="form">
              <p role="alert">{t("Thank you. The operator will look at this match.")}</p>
              <button class="button primary" ref={(button) => button?.focus()}>
                {t("Close")}
              </button>
            </form>
          ) : (
            <Form action={t("Send the report")} onSubmit={send} onCancel={close}>
              <label class="field">
                {t("Reason")}
                <select name="cause">
                  {Object.entries(CAUSES).map(([cause, title]) => (
                    <option key={cause} value={cause}>
                      {title}
                    </option>
                  ))}
                </select>
              </label>
              <label class="field">
                {t("What happened (optional)")}
                <textarea name="comment" rows={3} dir="auto" maxLength={MAX_COMMENT_LENGTH} />
              </label>
            </Form>
          )}
        </Dialog>
      )}
    </>
  );
}
