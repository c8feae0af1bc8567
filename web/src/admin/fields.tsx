import type { JSX } from "preact";
import { explain } from "../design/notice.tsx";
import { Field } from "../parts/form.tsx";
import { useRead } from "./operator.ts";

/** Reads a form's fields by name. */
export type Fields = (name: string) => string;

/** Offers every preset that can be played for a rank. Read it with `variantIn`. */
export function VariantField(): JSX.Element {
  const games = useRead((operator, signal) => operator.games({ signal }));
  return (
    <label class="field">
      Game
      <select name="variant" required>
        {games.state === "ready" &&
          games.value.flatMap(({ name: game, title, presets, defaultPreset }) =>
            presets
              .filter(({ rankedSeconds }) => rankedSeconds !== null)
              .toSorted((a, b) => Number(b.name === defaultPreset) - Number(a.name === defaultPreset))
              .map((preset) => (
                <option key={`${game} ${preset.name}`} value={`${game} ${preset.name}`}>
                  {title} · {preset.title}
                </option>
              )),
          )}
      </select>
      {games.state === "failed" && <span class="form-failure">{explain(games.error).text}</span>}
    </label>
  );
}

export function variantIn(field: Fields): { game: string; preset: string } {
  const [game, preset] = field("variant").split(" ");
  return { game: game!, preset: preset! };
}

/** Its bounds catch a mistyped year before the server, which speaks of milliseconds, has to. */
export function TimeField(props: { label: string; name: string; required?: boolean }): JSX.Element {
  return <Field type="datetime-local" min="2000-01-01T00:00" max="2999-12-31T23:59" {...props} />;
}

/** What a `TimeField` holds, which is in this device's time zone. */
export function timeIn(field: Fields, name: string): number | undefined {
  const typed = field(name);
  return typed ? new Date(typed).getTime() : undefined;
}

/** A checkbox, whose field is null unless it is ticked. */
export function Tick(props: { name: string; title: string; text: string; ticked?: boolean }): JSX.Element {
  return (
    <label class="tick plain">
      <input type="checkbox" name={props.name} defaultChecked={props.ticked ?? false} />
      <span>
        {props.title}
        <small class="muted">{props.text}</small>
      </span>
    </label>
  );
}
