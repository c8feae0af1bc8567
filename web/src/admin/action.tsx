import type { Operator } from "fairdeal-client/operator";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { download } from "../parts/download.ts";
import { Form } from "../parts/form.tsx";
import type { Fields } from "./fields.tsx";
import { useDesk } from "./operator.ts";

interface ActionProps {
  /** The text of the button that asks, and of the one that confirms. */
  label: string;
  title: string;
  variant?: "primary" | "danger";
  /** Gives a sentence that tells what was done. */
  run: (operator: Operator, field: Fields) => Promise<string>;
  /** What will happen, and any fields. */
  children: ComponentChildren;
}

/** A button for something that goes into the audit log, and so asks first. */
export function Action({ label, title, variant, run, children }: ActionProps): JSX.Element {
  const { operator, changed } = useDesk();
  const [asking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  async function confirm(field: Fields): Promise<void> {
    changed(await run(operator, field));
    close();
  }
  return (
    <>
      <button
        class={`button ${variant === "danger" ? "wary" : (variant ?? "")}`}
        onClick={() => setAsking(true)}
      >
        {label}
      </button>
      {asking && (
        <Dialog title={title} onClose={close}>
          <Form action={label} variant={variant ?? "primary"} onSubmit={confirm} onCancel={close}>
            {children}
          </Form>
        </Dialog>
      )}
    </>
  );
}

/** Hands an export to the browser. A plain link could not carry the key. */
export async function save(response: Response): Promise<string> {
  const fileName = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition")!)![1]!;
  download(fileName, await response.blob());
  return `Saved ${fileName}.`;
}
