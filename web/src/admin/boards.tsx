import type { ExportOptions, Operator } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { counted } from "../design/format.ts";
import { Form } from "../parts/form.tsx";
import { Panel } from "../parts/panel.tsx";
import { Action, save } from "./action.tsx";
import type { Fields } from "./fields.tsx";
import { TimeField, timeIn, VariantField, variantIn } from "./fields.tsx";
import { useDesk, useMay } from "./operator.ts";
import { Page } from "./page.tsx";

const BOARDS = new Map<string, ExportOptions>([
  ["Best scores of all time", { period: "all-time" }],
  ["Best scores of a season", { period: "seasonal" }],
  ["Best scores of a week", { period: "weekly" }],
  ["Best scores of a day", { period: "daily" }],
  ["Daily challenge", { board: "daily" }],
  ["Duel ratings of a season", { board: "ratings" }],
]);

export function BoardsPage(): JSX.Element {
  const { operator, changed } = useDesk();
  async function download(field: Fields): Promise<void> {
    const { game, preset } = variantIn(field);
    const choice = { ...BOARDS.get(field("board")), preset, at: timeIn(field, "at") };
    changed(await operator.exportBoard(game, choice).then(save));
  }
  return (
    <Page title="Boards">
      <Panel title="Export a board">
        <Form action="Download CSV" onSubmit={download}>
          <div class="fields">
            <VariantField />
            <label class="field">
              Board
              <select name="board">
                {[...BOARDS.keys()].map((title) => (
                  <option key={title}>{title}</option>
                ))}
              </select>
            </label>
            <TimeField label="A moment of the period, or nothing for now" name="at" required={false} />
          </div>
        </Form>
      </Panel>
      {useMay("everything") && <BoardCheck />}
    </Page>
  );
}

async function recompute(operator: Operator): Promise<string> {
  const { players, corrected } = await operator.recomputeBoards();
  return `Checked ${counted(players, "player")}, and made ${counted(corrected, "correction")}.`;
}

function BoardCheck(): JSX.Element {
  return (
    <Panel
      title="Check the boards"
      aside={
        <Action label="Recompute" title="Recompute the boards?" run={recompute}>
          <p>
            It goes through every player, which can take minutes. Play goes on meanwhile. No result changes,
            and neither do ratings or a tournament's final standings.
          </p>
        </Action>
      }
    >
      <p class="muted">
        Compares the score, daily and tournament boards with the results, and corrects any difference.
      </p>
    </Panel>
  );
}
