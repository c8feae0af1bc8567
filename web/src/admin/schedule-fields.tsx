import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { ONCE } from "../design/live.ts";
import { failureOf, Field } from "../parts/form.tsx";
import { useRead } from "./operator.ts";
import { patternOf, WEEKDAYS } from "./recurrence.ts";
import type { Recurrence } from "./recurrence.ts";

const START = new Intl.DateTimeFormat("en", { dateStyle: "full", timeStyle: "short" });
/** The last day that every month has. */
const DAYS_OF_MONTH = 28;

type Typed = Omit<Recurrence, "every"> & {
  every: Recurrence["every"] | "cron";
  cron: string;
  timeZone: string;
};

/** When a schedule's tournaments start, as the fields `pattern` and `timeZone`, with the first start that follows. */
export function ScheduleFields(): JSX.Element {
  const [typed, setTyped] = useState<Typed>({
    every: "week",
    weekday: "5",
    dayOfMonth: "1",
    time: "18:00",
    cron: "0 18 * * 5",
    timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  });
  const { every, cron, timeZone } = typed;
  const pattern = every === "cron" ? cron : patternOf({ ...typed, every });
  const bound = (name: keyof Typed): { value: string; onInput: (event: Event) => void } => ({
    value: typed[name],
    onInput: ({ currentTarget }) => setTyped({ ...typed, [name]: (currentTarget as HTMLInputElement).value }),
  });
  return (
    <>
      <div class="pair">
        <label class="field">
          Repeats
          <select {...bound("every")}>
            <option value="day">Every day</option>
            <option value="week">Every week</option>
            <option value="month">Every month</option>
            <option value="cron">By a cron pattern</option>
          </select>
        </label>
        {every === "week" && (
          <label class="field">
            Day
            <select {...bound("weekday")}>
              {WEEKDAYS.map((name, number) => (
                <option key={name} value={number}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        )}
        {every === "month" && (
          <Field label="Day" type="number" min={1} max={DAYS_OF_MONTH} {...bound("dayOfMonth")} />
        )}
        {every === "cron" ? (
          <Field label="Cron pattern" name="pattern" {...bound("cron")} />
        ) : (
          <Field label="Starts at" type="time" {...bound("time")} />
        )}
        <Field label="Time zone" name="timeZone" {...bound("timeZone")} />
      </div>
      {every !== "cron" && <input type="hidden" name="pattern" value={pattern} />}
      <FirstStart pattern={pattern} timeZone={timeZone} />
    </>
  );
}

function FirstStart(timing: { pattern: string; timeZone: string }): JSX.Element {
  const note = useRef<HTMLParagraphElement>(null);
  const starts = useRead(
    (operator, signal) => operator.previewSchedule(timing, { signal }),
    Object.values(timing),
    ONCE,
  );
  return (
    <p ref={note} class="muted" role="status">
      {starts.state === "failed" && failureOf(note.current?.closest("form") ?? null, starts.error)}
      {starts.state === "ready" && `The next start is on ${START.format(starts.value[0])}, your time.`}
    </p>
  );
}
