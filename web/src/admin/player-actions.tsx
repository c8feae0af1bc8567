import type { Status } from "fairdeal-client";
import type { AccountRecord, Operator } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { counted } from "../design/format.ts";
import { Field } from "../parts/form.tsx";
import { Action } from "./action.tsx";
import type { Fields } from "./fields.tsx";

export function PlayerActions({
  player: { id, name, bannedAt, deletedAt },
}: {
  player: AccountRecord;
}): JSX.Element {
  const voidAll = async (operator: Operator): Promise<string> =>
    `Voided ${counted((await operator.voidAllResults(id)).voided, "result")}.`;
  async function ban(operator: Operator, field: Fields): Promise<string> {
    await operator.ban(id);
    return field("void") ? `Banned. ${await voidAll(operator)}` : "Banned.";
  }
  const present = deletedAt === null;
  return (
    <>
      {present && (
        <Action
          label="Rename"
          title={`Rename ${name}`}
          run={async (operator, field) =>
            `Renamed to ${(await operator.rename(id, field("name").trim() || null)).name}.`
          }
        >
          <Field
            label="New name, or nothing for a generated one"
            name="name"
            autocomplete="off"
            required={false}
          />
        </Action>
      )}
      <Action variant="danger" label="Void all results" title={`Void all results of ${name}?`} run={voidAll}>
        <p>
          Every result outside practice leaves the boards, and opponents get their rating points back. Results
          can be restored only one at a time.
        </p>
      </Action>
      {present && bannedAt === null && (
        <Action variant="danger" label="Ban" title={`Ban ${name}?`} run={ban}>
          <p>Their games end now, and they can neither play nor sign in until you lift the ban.</p>
          <label class="tick">
            <input type="checkbox" name="void" />
            Also void all their results
          </label>
        </Action>
      )}
      {present && bannedAt !== null && (
        <Action
          label="Unban"
          title={`Unban ${name}?`}
          run={(operator) => operator.unban(id).then(() => "The ban is lifted.")}
        >
          <p>They can play again. Results that were voided stay void.</p>
        </Action>
      )}
    </>
  );
}

export function ResultActions({ sessionId, status }: { sessionId: string; status: Status }): JSX.Element {
  const release = status === "held" ? "Release" : "Restore";
  return (
    <>
      {status !== "accepted" && (
        <Action
          label={release}
          title={`${release} this result?`}
          run={(operator) => operator.releaseResult(sessionId).then(() => "The result is accepted.")}
        >
          <p>It gets a receipt, counts on the boards and in ratings, and appears in the results feed.</p>
        </Action>
      )}
      {status !== "void" && (
        <Action
          variant="danger"
          label="Void"
          title="Void this result?"
          run={(operator) => operator.voidResult(sessionId).then(() => "The result is void.")}
        >
          <p>
            The player's next-best score takes its place on the boards, a beaten opponent gets their rating
            points back, and the results feed tells of it. A tournament's final standings mark it, and change
            only when you amend them.
          </p>
        </Action>
      )}
    </>
  );
}
