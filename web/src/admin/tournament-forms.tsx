import type { NewSchedule, Operator } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { Field } from "../parts/form.tsx";
import { Action } from "./action.tsx";
import type { Fields } from "./fields.tsx";
import { timeIn, VariantField, variantIn } from "./fields.tsx";

export function CreateTournament(): JSX.Element {
  async function create(operator: Operator, field: Fields): Promise<string> {
    const times = { startsAt: timeIn(field, "startsAt"), endsAt: timeIn(field, "endsAt")! };
    return `Created ${(await operator.createTournament({ ...termsIn(field), ...times })).name}.`;
  }
  return (
    <Action variant="primary" label="Create" title="Create a tournament" run={create}>
      <TermsFields />
      <Field
        label="Starts, in your time zone, or nothing for now"
        name="startsAt"
        type="datetime-local"
        required={false}
      />
      <Field label="Ends" name="endsAt" type="datetime-local" />
    </Action>
  );
}

export function CreateSchedule(): JSX.Element {
  async function create(operator: Operator, field: Fields): Promise<string> {
    const { name } = await operator.createSchedule({
      ...termsIn(field),
      pattern: field("pattern"),
      timeZone: field("timeZone"),
      durationMinutes: Number(field("durationMinutes")) || null,
    });
    return `Scheduled ${name}.`;
  }
  return (
    <Action label="Schedule" title="Schedule a recurring tournament" run={create}>
      <TermsFields />
      <Field
        label="Starts, as a cron pattern. 0 18 * * 5 is Fridays at 18:00"
        name="pattern"
        defaultValue="0 18 * * 5"
      />
      <div class="pair">
        <Field
          label="Time zone"
          name="timeZone"
          defaultValue={new Intl.DateTimeFormat().resolvedOptions().timeZone}
        />
        <Field
          label="Minutes open"
          name="durationMinutes"
          type="number"
          min={1}
          placeholder="Until the next"
          required={false}
        />
      </div>
    </Action>
  );
}

function TermsFields(): JSX.Element {
  return (
    <>
      <Field label="Name" name="name" autocomplete="off" />
      <VariantField />
      <div class="pair">
        <Field label="Rounds" name="rounds" type="number" min={1} defaultValue={3} />
        <Field
          label="Entry limit"
          name="entryLimit"
          type="number"
          min={1}
          placeholder="None"
          required={false}
        />
      </div>
    </>
  );
}

function termsIn(field: Fields): Omit<NewSchedule, "pattern"> {
  return {
    ...variantIn(field),
    name: field("name"),
    rounds: Number(field("rounds")),
    entryLimit: Number(field("entryLimit")) || null,
  };
}
