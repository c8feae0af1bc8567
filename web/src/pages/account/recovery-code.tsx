import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../../design/dialog.tsx";
import { t } from "../../language/text.ts";
import { Copyable } from "../../parts/copyable.tsx";
import { useEventCount } from "../../shell/events.ts";
import "./recovery-code.css";

/** Apart from any page, so that going back or on to another does not lose it. */
let unsaved: string | undefined;
const changes = new EventTarget();

/** The code stays on screen until the player says that they have saved it. */
export function showRecoveryCode(code: string | undefined): void {
  unsaved = code;
  changes.dispatchEvent(new Event("change"));
}

export function UnsavedRecoveryCode(): JSX.Element | null {
  useEventCount(changes, "change");
  return unsaved === undefined ? null : <RecoveryCode code={unsaved} />;
}

function RecoveryCode({ code }: { code: string }): JSX.Element {
  // A browser may refuse to keep a dialog open through Escape, so each time it is opened anew.
  const [escapes, setEscapes] = useState(0);
  useEffect(() => {
    const askFirst = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", askFirst);
    return () => removeEventListener("beforeunload", askFirst);
  }, []);
  return (
    <Dialog key={escapes} title={t("Save your recovery code")} onClose={() => setEscapes(escapes + 1)}>
      <p class="muted">
        {t(
          "If you forget your password, this code is the only way back in. It is shown just this once, and replaces any earlier code.",
        )}
      </p>
      <div class="recovery-code">
        <Copyable label={t("Recovery code")} text={code} />
      </div>
      {escapes > 0 && (
        <p class="form-failure" role="alert">
          {t("Have you saved the code? It cannot be shown again.")}
        </p>
      )}
      <div class="dialog-actions">
        <button class="button primary" onClick={() => showRecoveryCode(undefined)}>
          {t("I have saved it")}
        </button>
      </div>
    </Dialog>
  );
}
