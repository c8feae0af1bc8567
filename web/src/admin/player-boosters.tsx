import type { AccountRecord, BoosterHistory, Operator } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatNumber } from "../design/format.ts";
import { Loaded } from "../design/load.tsx";
import { GAMES } from "../games/registry.ts";
import { boosterTitle } from "../parts/aids.ts";
import { Field } from "../parts/form.tsx";
import { Panel } from "../parts/panel.tsx";
import { When } from "../parts/time.tsx";
import { Action } from "./action.tsx";
import type { Fields } from "./fields.tsx";
import { useMay, useRead } from "./operator.ts";
import { Paged } from "./paged.tsx";
import { paths } from "./paths.ts";
import { Records } from "./records.tsx";

type Entry = BoosterHistory["entries"][number];

const KINDS: Readonly<Record<Entry["kind"], string>> = {
  grant: "Granted",
  revocation: "Taken back",
  spend: "Used",
  refund: "Given back",
};

export function PlayerBoosters({ player: { id, name } }: { player: AccountRecord }): JSX.Element {
  const balances = useRead((operator, signal) => operator.boosters(id, { signal }));
  async function grant(operator: Operator, field: Fields): Promise<string> {
    const wanted = {
      key: field("key").trim(),
      booster: field("booster").trim(),
      count: Number(field("count")),
    };
    const { repeated, booster, balance } = await operator.grant(id, wanted);
    return `${repeated ? "That key was used before, so nothing more was granted." : "Granted."} ${boosterTitle(booster)}: ${balance}.`;
  }
  const granting = (
    <Action label="Grant" title={`Grant boosters to ${name}`} run={grant}>
      <GrantFields />
    </Action>
  );
  return (
    <Panel title="Boosters" aside={granting}>
      <Loaded load={balances} waiting="Loading the boosters">
        {(counts) => (
          <div class="row">
            {Object.entries(counts).map(([booster, count]) => (
              <span key={booster} class="badge">
                {boosterTitle(booster)}: {formatNumber(count)}
              </span>
            ))}
          </div>
        )}
      </Loaded>
      <Paged read={(operator, options) => operator.boosterHistory(id, { ...options, limit: 10 })}>
        {({ entries }) => <Entries entries={entries} playerId={id} />}
      </Paged>
    </Panel>
  );
}

function GrantFields(): JSX.Element {
  // One for each opening of the dialog, so that sending it again after a lost reply grants once.
  const key = useMemo(() => `console-${Date.now().toString(36)}`, []);
  const names = [...GAMES.flatMap(({ boosters }) => Object.keys(boosters ?? {})), "extraTime"];
  return (
    <>
      <Field label="Booster" name="booster" list="booster-names" autocomplete="off" autocapitalize="none" />
      <datalist id="booster-names">
        {names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Field label="How many" name="count" type="number" min={1} defaultValue="1" />
      <Field label="Key, such as an order's id. Each key grants once" name="key" defaultValue={key} />
    </>
  );
}

function Entries({ entries, playerId }: { entries: readonly Entry[]; playerId: string }): JSX.Element {
  async function revoke(operator: Operator, key: string): Promise<string> {
    const { repeated, takenBack, count } = await operator.revokeGrant(playerId, key);
    return repeated ? "That grant had been taken back already." : `Took back ${takenBack} of ${count}.`;
  }
  const seesGames = useMay("moderate");
  const isRevoked = (key: string | null): boolean =>
    entries.some((entry) => entry.kind === "revocation" && entry.key === key);
  return (
    <Records
      rows={entries}
      keyOf={({ id }) => id}
      empty="None has been granted yet."
      columns={{
        When: ({ at }) => <When at={at} />,
        Booster: ({ booster }) => boosterTitle(booster),
        Change: ({ kind, change }) => `${KINDS[kind]} ${formatNumber(Math.abs(change))}`,
        For: ({ key, sessionId }) =>
          sessionId === null ? (
            <code>{key}</code>
          ) : seesGames ? (
            <a href={paths.review(playerId, sessionId)}>A game</a>
          ) : (
            "A game"
          ),
      }}
      actions={({ kind, key }) =>
        kind === "grant" &&
        !isRevoked(key) && (
          <Action
            variant="danger"
            label="Take back"
            title="Take this grant back?"
            run={(operator) => revoke(operator, key!)}
          >
            <p>The player loses as many of these boosters as it gave, or all that they have left.</p>
          </Action>
        )
      }
    />
  );
}
