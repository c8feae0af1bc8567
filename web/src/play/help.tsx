import type { JSX } from "preact";
import { Dialog } from "../design/dialog.tsx";
import type { GameEntry } from "../games/table.ts";

interface HelpProps {
  game: GameEntry;
  practice: boolean;
  onClose: () => void;
}

export function Help({ game, practice, onClose }: HelpProps): JSX.Element {
  const keys: GameEntry["keys"] = [
    ["Arrows", "Move around the table"],
    ["Enter", "Choose"],
    ...game.keys,
    ["U", "Undo"],
    ...(practice ? [["H", "Hint"] as const] : []),
    ["R", "Resign"],
  ];
  return (
    <Dialog title={`How to play ${game.title}`} onClose={onClose}>
      <ul class="help-rules">
        {game.rules.map((rule) => (
          <li>{rule}</li>
        ))}
        {!practice && <li>An undo costs points, and a move that revealed something cannot be undone.</li>}
      </ul>
      <dl class="help-keys" aria-label="Keys">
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
        <button class="button primary">Back to the game</button>
      </form>
    </Dialog>
  );
}
