import { FairdealError } from "fairdeal-client";
import type { ComponentChildren, ComponentProps, JSX } from "preact";
import { useState } from "preact/hooks";
import { formatList } from "../design/format.ts";
import { explain } from "../design/notice.tsx";
import { ENGLISH, language, t } from "../language/text.ts";
import "./parts.css";

interface FormProps {
  /** The text of its button. */
  action: string;
  variant?: "primary" | "danger" | "plain";
  /** Gets a reader of the fields by name. Any text that it gives is shown as a confirmation. */
  onSubmit: (field: (name: string) => string) => Promise<string | void>;
  /** Adds a button to back out. */
  onCancel?: () => void;
  children?: ComponentChildren;
}

/** Sends once at a time, and keeps what was typed when that fails. */
export function Form({ action, variant = "primary", onSubmit, onCancel, children }: FormProps): JSX.Element {
  const [state, setState] = useState<{ busy?: true; failure?: string; confirmation?: string | void }>({});
  async function submit(form: HTMLFormElement): Promise<void> {
    if (state.busy) return;
    setState({ busy: true });
    const data = new FormData(form);
    try {
      setState({ confirmation: await onSubmit((name) => data.get(name) as string) });
    } catch (error) {
      setState({ failure: failureOf(form, error) });
    }
  }
  return (
    <form
      class="form"
      onSubmit={(event) => {
        event.preventDefault();
        void submit(event.currentTarget);
      }}
    >
      {children}
      {state.failure && (
        <p class="form-failure" role="alert">
          {state.failure}
        </p>
      )}
      <div class="row">
        <button class={`button ${variant}`} aria-disabled={state.busy}>
          {action}
        </button>
        {onCancel && (
          <button type="button" class="button quiet" onClick={onCancel}>
            {t("Cancel")}
          </button>
        )}
        <span class="form-confirmation" role="status">
          {state.confirmation ?? ""}
        </span>
      </div>
    </form>
  );
}

/** The server names a field at fault as the API does. Here it goes by its label, up to any comma. */
export function failureOf(form: HTMLFormElement | null, error: unknown): string {
  if (error instanceof FairdealError && error.code === "request.invalid") {
    const labelOf = (name: string): string =>
      (
        form?.elements.namedItem(name) as HTMLInputElement | null
      )?.labels?.[0]?.firstChild?.textContent?.split(/[,，]/)[0] ?? name;
    if (language() !== ENGLISH) {
      const fields = [...error.message.matchAll(/(?:^|; )(\w+):/g)].map(([, name]) => labelOf(name!));
      return fields.length > 0
        ? t("Check what you entered: {fields}.", { fields: formatList(fields) })
        : explain(error).text;
    }
    return `${error.message.replace(/(^|; )(\w+):/g, (_all, before: string, name: string) => `${before && ". "}${labelOf(name)}:`)}.`;
  }
  const { kind, title, text } = explain(error);
  return kind === "offline" ? t("{title}. {text}", { title, text }) : text;
}

export function Field({ label, ...input }: { label: string } & ComponentProps<"input">): JSX.Element {
  return (
    <label class="field">
      {label}
      <input required dir="auto" autocapitalize="off" spellcheck={false} {...input} />
    </label>
  );
}
