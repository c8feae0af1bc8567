import type { JSX } from "preact";
import { Dialog } from "../../design/dialog.tsx";
import { Copyable } from "../../parts/copyable.tsx";
import "./recovery-code.css";

export function RecoveryCode({ code, onClose }: { code: string; onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Save your recovery code" onClose={onClose}>
      <p class="muted">
        If you forget your password, this code is the only way back in. It is shown just this once, and
        replaces any earlier code.
      </p>
      <div class="recovery-code">
        <Copyable label="Recovery code" text={code} />
      </div>
      <form method="dialog" class="dialog-actions">
        <button class="button primary">I have saved it</button>
      </form>
    </Dialog>
  );
}
