import type { JSX } from "preact";
import { RARELY } from "../../design/live.ts";
import { plural, t } from "../../language/text.ts";
import { Form } from "../../parts/form.tsx";
import { Panel } from "../../parts/panel.tsx";
import { useConnection, useRead } from "../../shell/connected.tsx";

/** Most players never have a result held, and see no panel. */
export function HoldPanel(): JSX.Element | null {
  const { reports } = useConnection().client;
  const hold = useRead((_client, options) => reports.hold(options), [], RARELY);
  if (hold.state !== "ready" || hold.value.held === 0) return null;
  const { held, review } = hold.value;
  return (
    <Panel title={plural(held, "{count} result on hold", "{count} results on hold")} icon="alert">
      <p>
        {t(
          "The play looked automated, or was too good to confirm from so few games. A held result counts on no board or rating. More wins near the same level can confirm it, and so can a review.",
        )}
      </p>
      {review === "none" ? (
        <Form action={t("Ask for a review")} onSubmit={() => reports.requestReview().then(hold.reload)} />
      ) : (
        <p class="muted" role="status">
          {review === "requested"
            ? t("You have asked for a review. You will get a notice when a result is decided.")
            : t("An operator has looked, and has left the hold in place for now.")}
        </p>
      )}
    </Panel>
  );
}
