import type { JSX } from "preact";
import { useId } from "preact/hooks";
import "./parts.css";

interface ChoiceProps<Value> {
  label: string;
  options: readonly (readonly [value: Value, title: string])[];
  value: Value;
  onChange: (value: Value) => void;
}

/** One of a few, as radio buttons that look like tabs. */
export function Choice<Value extends string>(props: ChoiceProps<Value>): JSX.Element {
  const group = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={props.label}>
      {props.options.map(([value, title]) => (
        <label key={value} class={value === props.value ? "chosen" : undefined}>
          <input
            type="radio"
            name={group}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {title}
        </label>
      ))}
    </div>
  );
}
