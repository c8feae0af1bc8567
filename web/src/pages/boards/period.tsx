import type { JSX } from "preact";
import { Icon } from "../../design/icon.tsx";
import { rich, t } from "../../language/text.ts";
import { formatPeriod, TimeLeft } from "../../parts/time.tsx";
import { useConnection } from "../../shell/connected.tsx";

interface PeriodProps {
  period: { startsAt: number; endsAt: number; now: number };
  /** The link to the period that holds a moment. */
  to: (at: number) => string;
  onReset: () => void;
}

/** A board's period, its next reset, and the way to the periods beside it. */
export function Period({ period, to, onReset }: PeriodProps): JSX.Element {
  const { client } = useConnection();
  const current = period.endsAt > period.now;
  return (
    <nav class="period" aria-label={t("Period")}>
      <a class="button round quiet" href={to(period.startsAt - 1)} aria-label={t("Earlier")}>
        <Icon name="back" />
      </a>
      <div class="summary">
        {formatPeriod(period)}
        <small>
          {current ? (
            <>
              {rich("Resets in {time}", {
                time: <TimeLeft until={period.endsAt} clock={client} onDue={onReset} />,
              })}
            </>
          ) : (
            t("Ended")
          )}
        </small>
      </div>
      {!current && (
        <a class="button round quiet" href={to(period.endsAt)} aria-label={t("Later")}>
          <Icon name="forward" />
        </a>
      )}
    </nav>
  );
}
