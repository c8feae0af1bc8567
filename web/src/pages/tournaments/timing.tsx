import type { Tournament } from "fairdeal-client";
import type { JSX } from "preact";
import { rich, t } from "../../language/text.ts";
import { formatDay, TimeLeft } from "../../parts/time.tsx";
import { useConnection } from "../../shell/connected.tsx";

/** Where a tournament is in its life. `onChange` hears of its start or its end. */
export function Timing({
  tournament,
  onChange,
}: {
  tournament: Tournament;
  onChange?: () => void;
}): JSX.Element {
  const { client } = useConnection();
  const { status, startsAt, endsAt } = tournament;
  if (status === "cancelled") return <span class="badge">{t("Called off")}</span>;
  if (status === "finished") return <span class="badge">{t("Ended {day}", { day: formatDay(endsAt) })}</span>;
  if (status === "provisional") return <span class="badge">{t("Ended, places provisional")}</span>;
  if (status === "closing") return <span class="badge">{t("The last rounds are being played")}</span>;
  const open = status === "open";
  const time = <TimeLeft until={open ? endsAt : startsAt} clock={client} onDue={onChange} />;
  return (
    <span class={open ? "badge good" : "badge"}>
      <span>{open ? rich("Open for {time}", { time }) : rich("Starts in {time}", { time })}</span>
    </span>
  );
}
