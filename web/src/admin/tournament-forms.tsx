import type { NewSchedule, Operator } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { Field } from "../parts/form.tsx";
import { Action } from "./action.tsx";
import type { Fields } from "./fields.tsx";
import { TimeField, timeIn, VariantField, variantIn } from "./fields.tsx";
import { ScheduleFields } from "./schedule-fields.tsx";

export function CreateTournament(): JSX.Element {
  async function create(operator: Operator, field: Fields): Promise<string> {
    const times = { startsAt: timeIn(field, "startsAt"), endsAt: timeIn(field, "endsAt")! };
    const { name, status } = await operator.createTournament({ ...termsIn(field), ...times });
    return `Created ${name}.${status === "open" ? " It is open now." : ""}`;
  }
  return (
    <Action variant="primary" label="Create" title="Create a tournament" run={create}>
      <TermsFields />
      <TimeField label="Starts, in your time zone, or nothing for now" name="startsAt" required={false} />
      <TimeField label="Ends" name="endsAt" />
      <p class="muted">Players see it at once. It cannot be changed later, only ended or called off.</p>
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
      openNow: Boolean(field("openNow")),
    });
    return `Scheduled ${name}.`;
  }
  return (
    <Action label="Schedule" title="Schedule a recurring tournament" run={create}>
      <TermsFields />
      <ScheduleFields />
      <Field
        label="Minutes open"
        name="durationMinutes"
        type="number"
        min={1}
        placeholder="Until the next"
        required={false}
      />
      <label class="tick">
        <input type="checkbox" name="openNow" />
        If one would be under way now, open it for the time that is left
      </label>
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
      <Field
        label="JWT claim that entrants need"
        name="requireClaim"
        placeholder="None"
        autocomplete="off"
        required={false}
      />
      <label class="tick">
        <input type="checkbox" name="requireEstablished" />
        Only established accounts may enter
      </label>
    </>
  );
}

function termsIn(field: Fields): Omit<NewSchedule, "pattern"> {
  return {
    ...variantIn(field),
    name: field("name"),
    rounds: Number(field("rounds")),
    entryLimit: Number(field("entryLimit")) || null,
    requireEstablished: Boolean(field("requireEstablished")),
    requireClaim: field("requireClaim").trim() || null,
  };
}
