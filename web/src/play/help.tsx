import type { JSX } from "preact";
import { Dialog } from "../design/dialog.tsx";
import type { GameEntry } from "../games/table.ts";
import { t } from "../language/text.ts";

interface HelpProps {
  game: GameEntry;
  practice: boolean;
  hints: boolean;
  onClose: () => void;
}

export function Help({ game, practice, hints, onClose }: HelpProps): JSX.Element {
  const keys: GameEntry["keys"] = [
    [t("Arrows"), t("Move around the table")],
    [t("Enter|the key"), t("Choose")],
    ...game.keys,
    ["U", t("Undo")],
    ...(hints ? [["H", t("Hint")] as const] : []),
    ["R", t("Resign")],
  ];
  return (
    <Dialog title={t("How to play {title}", { title: game.title })} onClose={onClose}>
      <ul class="help-rules">
        {game.rules.map((rule) => (
          <li>{rule}</li>
        ))}
        {!practice && (
          <li>{t("An undo costs points, and a move that revealed something cannot be undone.")}</li>
        )}
      </ul>
      <dl class="help-keys" aria-label={t("Keys")}>
        {keys.map(([key, effect]) => (
          <>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd class="muted">{effect}</dd>
          </>
        ))}
      </dl>
      <form method="dialog" class="dialog-actions">
        <button class="button primary">{t("Back to the game")}</button>
      </form>
    </Dialog>
  );
}
