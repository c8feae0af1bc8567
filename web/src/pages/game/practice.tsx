import type { Difficulty, PlayOptions } from "fairdeal-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { GameEntry } from "../../games/table.ts";
import { t } from "../../language/text.ts";
import { Choice } from "../../parts/choice.tsx";
import { Field, Form } from "../../parts/form.tsx";
import { Panel } from "../../parts/panel.tsx";
import { startGame } from "../../play/start.ts";
import type { ModeProps } from "./competition.tsx";

const DIFFICULTIES = [
  ["easy", t("Easy")],
  ["medium", t("Medium")],
  ["hard", t("Hard")],
] as const;

export function PracticeMode({ game, preset }: ModeProps): JSX.Element {
  const [difficulty, setDifficulty] = useState<Difficulty>("medium");
  const proven = preset.rankedSeconds !== null;
  const options: PlayOptions = { preset: preset.name, difficulty: proven ? difficulty : undefined };
  return (
    <Panel title={t("Practice")} icon="hint" aside={!proven && <span class="badge">{t("Unproven")}</span>}>
      <p class="muted">
        {t("Hints, and undo as often as you like.")}{" "}
        {!proven && t("These deals are unproven: some cannot be won, so this variant is for practice only.")}
      </p>
      <Form action={t("Practise")} onSubmit={async () => startGame(game.name, options)}>
        {proven && (
          <Choice
            label={t("Difficulty")}
            options={DIFFICULTIES}
            value={difficulty}
            onChange={setDifficulty}
          />
        )}
      </Form>
    </Panel>
  );
}

export function NumberedDeal({ game: { name, numberedDeals } }: { game: GameEntry }): JSX.Element | null {
  if (!numberedDeals) return null;
  return (
    <Panel title={t("Numbered deals")} icon="hint">
      <p class="muted">
        {t("Practise a deal that you know by its number. These are unproven: a few cannot be won.")}
      </p>
      <Form
        action={t("Play this deal")}
        variant="plain"
        onSubmit={async (field) => startGame(name, { level: numberedDeals.level(Number(field("deal"))) })}
      >
        <Field label={t("Deal number")} name="deal" type="number" min={1} max={numberedDeals.last} />
      </Form>
    </Panel>
  );
}
