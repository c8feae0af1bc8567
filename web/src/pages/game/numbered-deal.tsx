import type { JSX } from "preact";
import type { GameEntry } from "../../games/table.ts";
import { Field, Form } from "../../parts/form.tsx";
import { Panel } from "../../parts/panel.tsx";
import { startGame } from "../../play/start.ts";

export function NumberedDeal({ game: { name, numberedDeals } }: { game: GameEntry }): JSX.Element | null {
  if (!numberedDeals) return null;
  return (
    <Panel title="Numbered deals" icon="hint">
      <p class="muted">
        Practise a deal that you know by its number. These are unproven: a few cannot be won.
      </p>
      <Form
        action="Play this deal"
        variant="plain"
        onSubmit={async (field) => startGame(name, { level: numberedDeals.level(Number(field("deal"))) })}
      >
        <Field label="Deal number" name="deal" type="number" min={1} max={numberedDeals.last} />
      </Form>
    </Panel>
  );
}
