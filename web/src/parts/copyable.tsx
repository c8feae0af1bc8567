import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../language/text.ts";
import "./parts.css";

export function Copyable({ label, text }: { label: string; text: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  async function copy(): Promise<void> {
    input.current!.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome(t("Copied."));
    } catch {
      // A page served over plain HTTP has no clipboard.
      setOutcome(t("It is selected: copy it with your keyboard or menu."));
    }
  }
  return (
    <div class="copyable">
      <label class="field">
        {label}
        <input ref={input} readOnly value={text} />
      </label>
      <button type="button" class="button" onClick={() => void copy()}>
        {t("Copy")}
      </button>
      <small class="muted" role="status">
        {outcome}
      </small>
    </div>
  );
}
