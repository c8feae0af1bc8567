import type { Change } from "fairdeal-client/operator";
import type { JSX } from "preact";

const LOOKS = {
  added: ["good", "Added"],
  changed: ["held", "Changed"],
  retired: ["bad", "Retired"],
} as const;

export function Changes({ changes }: { changes: readonly Change[] }): JSX.Element {
  return (
    <ul class="changes">
      {changes.map(({ game, kind, name, change, detail }) => (
        <li key={`${game} ${kind} ${name}`}>
          <span class={`badge ${LOOKS[change][0]}`}>{LOOKS[change][1]}</span>
          <span>
            <strong>{[game, kind !== "game" && `${kind} ${name}`].filter(Boolean).join(", ")}</strong>:{" "}
            <span class="muted">{detail}</span>
          </span>
        </li>
      ))}
    </ul>
  );
}
