import type { Mode, Status } from "fairdeal-client";
import type { AccountRecord, DecisionOptions, Operator } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../design/format.ts";
import { Field } from "../parts/form.tsx";
import { Action } from "./action.tsx";
import { effectOfCorrection, VOIDING_ALL } from "./consequences.ts";
import type { Fields } from "./fields.tsx";

export function PlayerActions({
  player: { id, name, nameLocked, bannedAt, deletedAt },
}: {
  player: AccountRecord;
}): JSX.Element {
  const voidAll = async (operator: Operator, field: Fields): Promise<string> =>
    `Voided ${counted((await operator.voidAllResults(id, remarksIn(field))).voided, "result")}.`;
  async function ban(operator: Operator, field: Fields): Promise<string> {
    await operator.ban(id, remarksIn(field));
    return field("void") ? `Banned. ${await voidAll(operator, field)}` : "Banned.";
  }
  async function rename(operator: Operator, field: Fields): Promise<string> {
    const options = { ...remarksIn(field), lock: Boolean(field("lock")) };
    return `Renamed to ${(await operator.rename(id, field("name").trim() || null, options)).name}.`;
  }
  const present = deletedAt === null;
  return (
    <>
      {present && (
        <Action label="Rename" title={`Rename ${name}`} run={rename}>
          <p>Only the display name changes. They sign in as before.</p>
          <Field
            label="New name, or nothing for a generated one"
            name="name"
            autocomplete="off"
            required={false}
          />
          <label class="tick">
            <input type="checkbox" name="lock" defaultChecked={nameLocked} />
            Lock it, so that they cannot change it
          </label>
          <RemarkFields />
        </Action>
      )}
      {present && nameLocked && (
        <Action
          label="Unlock name"
          title={`Unlock the name of ${name}?`}
          run={(operator) => operator.unlockName(id).then(() => "The name is unlocked.")}
        >
          <p>They can change their display name again.</p>
        </Action>
      )}
      <Action variant="danger" label="Void all results" title={`Void all results of ${name}?`} run={voidAll}>
        <p>{VOIDING_ALL} A game that is still open is not voided.</p>
        {present && <RemarkFields />}
      </Action>
      {present && bannedAt === null && (
        <Action variant="danger" label="Ban" title={`Ban ${name}?`} run={ban}>
          <p>
            Their open games are resigned, and they leave queues, lobbies and this season's rating boards.
            Until you lift the ban, they can only read their notices, export their data and sign out.
          </p>
          <FateOfResults />
          <RemarkFields />
        </Action>
      )}
      {present && bannedAt !== null && (
        <Action
          label="Unban"
          title={`Unban ${name}?`}
          run={(operator, field) => operator.unban(id, remarksIn(field)).then(() => "The ban is lifted.")}
        >
          <p>
            They can play again, and are back on a rating board after their next duel. Void results stay void,
            held ones stay held, and the games that the ban ended stay lost.
          </p>
          <RemarkFields />
        </Action>
      )}
    </>
  );
}

function FateOfResults(): JSX.Element {
  const [voiding, setVoiding] = useState(false);
  return (
    <>
      <label class="tick">
        <input
          type="checkbox"
          name="void"
          onChange={({ currentTarget }) => setVoiding(currentTarget.checked)}
        />
        Also void all their results
      </label>
      <p class="muted" aria-live="polite">
        {voiding
          ? VOIDING_ALL
          : "Without that, their scores, stars, and places in tournaments and leagues stay, and held results stay held."}
      </p>
    </>
  );
}

interface ResultActionsProps {
  sessionId: string;
  mode: Mode;
  status: Status;
}

export function ResultActions({ sessionId, mode, status }: ResultActionsProps): JSX.Element {
  const release = status === "held" ? "Release" : "Restore";
  return (
    <>
      {status !== "accepted" && (
        <Action
          label={release}
          title={`${release} this result?`}
          run={(operator, field) =>
            operator.releaseResult(sessionId, remarksIn(field)).then(() => "The result is accepted.")
          }
        >
          <p>{effectOfCorrection(mode, status, "accepted")}</p>
          <RemarkFields />
        </Action>
      )}
      {status !== "void" && (
        <Action
          variant="danger"
          label="Void"
          title="Void this result?"
          run={(operator, field) =>
            operator.voidResult(sessionId, remarksIn(field)).then(() => "The result is void.")
          }
        >
          <p>{effectOfCorrection(mode, status, "void")}</p>
          <RemarkFields />
        </Action>
      )}
    </>
  );
}

function RemarkFields(): JSX.Element {
  const optional = { required: false, autocomplete: "off" };
  return (
    <>
      <Field label="Reason, which the player will read in their notice" name="reason" {...optional} />
      <Field label="Private note, for the audit log only" name="note" {...optional} />
    </>
  );
}

function remarksIn(field: Fields): DecisionOptions {
  return { reason: field("reason") || undefined, note: field("note") || undefined };
}
