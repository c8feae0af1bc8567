import type { Session } from "fairdeal-client";
import { MODES } from "fairdeal-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../design/dialog.tsx";
import { Icon } from "../design/icon.tsx";
import type { IconName } from "../design/icon.tsx";
import { useKeys } from "../games/stage/keys.ts";
import type { GameEntry } from "../games/table.ts";
import { t } from "../language/text.ts";
import { Help } from "./help.tsx";

interface ControlsProps {
  session: Session;
  game: GameEntry;
  playing: boolean;
  askForHint: () => void;
}

interface Control {
  readonly label: string;
  readonly icon: IconName;
  readonly key: string;
  readonly enabled: boolean;
  run(): void;
}

export function Controls({ session, game, playing, askForHint }: ControlsProps): JSX.Element {
  const [dialog, setDialog] = useState<"resign" | "help" | null>(null);
  const close = (): void => setDialog(null);
  const { mode, hints, pack } = session.info;
  const { freeUndo, competitive } = MODES[mode];
  const hint: Control = { label: t("Hint"), icon: "hint", key: "h", enabled: playing, run: askForHint };
  const controls: Control[] = [
    {
      label: t("Undo"),
      icon: "undo",
      key: "u",
      enabled: playing && session.view.canUndo,
      run: () => void session.act({ type: "undo" }),
    },
    ...(hints ? [hint] : []),
    { label: t("Resign"), icon: "flag", key: "r", enabled: playing, run: () => setDialog("resign") },
    { label: t("Help"), icon: "help", key: "?", enabled: true, run: () => setDialog("help") },
  ];
  useKeys((pressed) => {
    const control = controls.find(({ key, enabled }) => enabled && key === pressed);
    control?.run();
    return control !== undefined;
  });

  return (
    <div class="play-controls">
      {controls.map(({ label, icon, key, enabled, run }) => (
        // Not `disabled`, which would drop the keyboard's focus after the last undo.
        <button
          key={key}
          class="button"
          aria-disabled={!enabled}
          aria-keyshortcuts={key}
          onClick={enabled ? run : undefined}
        >
          <Icon name={icon} /> <span>{label}</span>
        </button>
      ))}
      {dialog === "help" && <Help game={game} practice={freeUndo} hints={hints} onClose={close} />}
      {dialog === "resign" && playing && (
        <Dialog title={t("Resign this game?")} onClose={close}>
          <p class="muted">
            {pack !== null
              ? t("It ends here, and you can try the level again.")
              : !competitive
                ? t("It ends here, and you can deal another.")
                : t("It counts as a loss, with the score that you have now.")}
          </p>
          <form method="dialog" class="dialog-actions">
            <button class="button">{t("Keep playing")}</button>
            <button class="button danger" onClick={() => void session.act({ type: "resign" })}>
              {t("Resign")}
            </button>
          </form>
        </Dialog>
      )}
    </div>
  );
}
