import { ROLES } from "fairdeal-client/operator";
import type { IssuedKey, Operator, OperatorKey, Role } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Loaded } from "../design/load.tsx";
import { Field } from "../parts/form.tsx";
import { When } from "../parts/time.tsx";
import { Action } from "./action.tsx";
import { Tick } from "./fields.tsx";
import type { Fields } from "./fields.tsx";
import { useDesk, useRead } from "./operator.ts";
import { Page } from "./page.tsx";
import { Records } from "./records.tsx";
import { ShownOnce } from "./shown-once.tsx";

const RIGHTS: Readonly<Record<Role, string>> = {
  feed: "Read the feed of results and outcomes",
  grant: "Find players, grant boosters and take them back",
  moderate: "Review, void, rename and ban; read the audit log",
  publish: "Publish the catalogue, run tournaments, export boards",
  everything: "All of that, and keys and webhooks",
};

export function KeysPage(): JSX.Element {
  const keys = useRead((operator, signal) => operator.keys.list({ signal }));
  const [issued, setIssued] = useState<IssuedKey | null>(null);
  async function create(operator: Operator, field: Fields): Promise<string> {
    const made = await operator.keys.create({ name: field("name"), roles: ROLES.filter(field) });
    setIssued(made);
    return `Made the key ${made.name}.`;
  }
  const creating = (
    <Action label="Make a key" title="Make a key" variant="primary" run={create}>
      <Field label="Name, such as payouts or a person's" name="name" autocomplete="off" maxLength={64} />
      <div>
        {ROLES.map((role) => (
          <Tick key={role} name={role} title={role} text={RIGHTS[role]} />
        ))}
      </div>
    </Action>
  );
  return (
    <Page
      title="Keys"
      lead="Give each person and each service its own, with only the roles that it needs."
      actions={creating}
    >
      {issued && (
        <ShownOnce label={`The key ${issued.name}`} secret={issued.key} onDone={() => setIssued(null)} />
      )}
      <div class="card stack">
        <Loaded load={keys} waiting="Loading the keys">
          {(rows) => (
            <Records
              rows={rows}
              keyOf={({ name }) => name}
              empty="There is only the main key, which has all rights."
              columns={{
                Name: ({ name }) => <strong>{name}</strong>,
                Roles: ({ roles }) => roles.join(", "),
                Made: ({ createdAt }) => <When at={createdAt} />,
                By: ({ madeBy }) => madeBy ?? "main",
                State,
              }}
              actions={({ name, revokedAt }) => revokedAt === null && <Revoke name={name} />}
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}

function State({ revokedAt }: OperatorKey): JSX.Element {
  if (revokedAt === null) return <span class="badge good">In use</span>;
  return (
    <span class="muted">
      Revoked <When at={revokedAt} />
    </span>
  );
}

function Revoke({ name }: { name: string }): JSX.Element {
  const { holder } = useDesk();
  return (
    <Action
      label="Revoke"
      title={`Revoke ${name}?`}
      variant="danger"
      run={async (operator) => `Revoked ${(await operator.keys.revoke(name)).name}.`}
    >
      <p>
        It stops working at once, and for good. So do the keys that it made, and its webhooks are paused.{" "}
        {name === holder.name && "You are signed in with this key."}
      </p>
    </Action>
  );
}
