import type { JSX } from "preact";
import { Copyable } from "../parts/copyable.tsx";
import { Panel } from "../parts/panel.tsx";

interface ShownOnceProps {
  label: string;
  secret: string;
  onDone: () => void;
}

/** A new secret, which the server will not give again. */
export function ShownOnce({ label, secret, onDone }: ShownOnceProps): JSX.Element {
  const done = (
    <button class="button" onClick={onDone}>
      Done
    </button>
  );
  return (
    <Panel title="Copy it now" icon="alert" aside={done}>
      <Copyable label={`${label}. It is not shown again.`} text={secret} />
    </Panel>
  );
}
