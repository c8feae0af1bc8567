import type { Operator } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { counted } from "../design/format.ts";
import { Panel } from "../parts/panel.tsx";
import { Action } from "./action.tsx";
import type { Fields } from "./fields.tsx";
import { Paged } from "./paged.tsx";
import { Records } from "./records.tsx";

/** As many as one request takes. */
const WORDS_AT_ONCE = 1000;

async function block(operator: Operator, field: Fields): Promise<string> {
  const words = field("add").split(/[\r\n,，、]+/);
  let added = 0;
  for (let from = 0; from < words.length; from += WORDS_AT_ONCE)
    added += (await operator.changeBlockedWords({ add: words.slice(from, from + WORDS_AT_ONCE) })).added;
  return `Blocked ${counted(added, "new word")}.`;
}

export function BlockedWords(): JSX.Element {
  const adding = (
    <Action label="Block words" title="Block words in new names" run={block}>
      <p>
        An English word is blocked as a whole word, and <code>*word*</code> also inside others. A Chinese word
        is blocked anywhere. Names that are already in use stay.
      </p>
      <label class="field">
        Words, one to a line
        <textarea name="add" rows={6} required dir="auto" spellcheck={false} />
      </label>
    </Action>
  );
  return (
    <Panel title="Words blocked in names" aside={adding}>
      <Paged read={(operator, options) => operator.blockedWords(options)}>
        {({ words }) => (
          <Records
            rows={words}
            keyOf={(word) => word}
            empty="None of your own. Common obscenities and slurs are always refused."
            columns={{ Word: (word) => <bdi>{word}</bdi>, "": (word) => <Unblock word={word} /> }}
          />
        )}
      </Paged>
    </Panel>
  );
}

function Unblock({ word }: { word: string }): JSX.Element {
  const run = (operator: Operator): Promise<string> =>
    operator.changeBlockedWords({ remove: [word] }).then(() => "The word is off your list.");
  return (
    <Action label="Unblock" title={`Unblock ${word}?`} run={run}>
      <p>Players can use it in a name again, unless the built-in list refuses it.</p>
    </Action>
  );
}
