import type { FeedExtra, IssuedWebhook, Operator, Webhook } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted, formatNumber } from "../design/format.ts";
import { Loaded } from "../design/load.tsx";
import { Field } from "../parts/form.tsx";
import { When } from "../parts/time.tsx";
import { Action } from "./action.tsx";
import { Tick } from "./fields.tsx";
import type { Fields } from "./fields.tsx";
import { useRead } from "./operator.ts";
import { Page } from "./page.tsx";
import { Records } from "./records.tsx";
import { ShownOnce } from "./shown-once.tsx";

const EXTRAS: Readonly<Record<FeedExtra, string>> = {
  campaign: "Among the results, those of campaign levels",
  league: "Final places in leagues",
  tournament: "Final places in tournaments",
  duel: "Who won, drew or lost each duel",
  pack: "Completed packs",
};

const STATE_LOOKS = {
  working: ["good", "Working"],
  failing: ["bad", "Failing"],
  paused: ["held", "Paused"],
} as const;

export function WebhooksPage(): JSX.Element {
  const webhooks = useRead((operator, signal) => operator.webhooks.list({ signal }));
  const [issued, setIssued] = useState<IssuedWebhook | null>(null);
  async function create(operator: Operator, field: Fields): Promise<string> {
    const include = (Object.keys(EXTRAS) as FeedExtra[]).filter(field);
    setIssued(
      await operator.webhooks.create({ url: field("url"), results: Boolean(field("results")), include }),
    );
    return "Added the webhook.";
  }
  const creating = (
    <Action label="Add a webhook" title="Add a webhook" variant="primary" run={create}>
      <Field
        label="Address"
        name="url"
        type="url"
        placeholder="https://example.com/fairdeal"
        autocomplete="off"
      />
      <div>
        <Tick
          name="results"
          title="results"
          text="Every result outside practice, and its corrections"
          ticked
        />
        {Object.entries(EXTRAS).map(([extra, text]) => (
          <Tick key={extra} name={extra} title={extra} text={text} />
        ))}
      </div>
    </Action>
  );
  return (
    <Page
      title="Webhooks"
      lead="Results and outcomes, signed and sent to your back end in order."
      actions={creating}
    >
      {issued && (
        <ShownOnce label="The signing secret" secret={issued.secret} onDone={() => setIssued(null)} />
      )}
      <div class="card stack">
        <Loaded load={webhooks} waiting="Loading the webhooks">
          {(rows) => (
            <Records
              rows={rows}
              keyOf={({ id }) => id}
              empty="None yet."
              columns={{
                Address,
                State,
                Behind: ({ behind }) => formatNumber(behind),
                "Last delivery": ({ deliveredAt }) =>
                  deliveredAt === null ? "None yet" : <When at={deliveredAt} />,
              }}
              actions={(webhook) => <WebhookActions {...webhook} />}
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}

/** Without its query, which may hold a token. */
function Address({ url, results, include }: Webhook): JSX.Element {
  return (
    <div>
      <strong>{url.replace(/[?#].*/, "")}</strong>
      <small class="muted">{[...(results ? ["results"] : []), ...include].join(", ")}</small>
    </div>
  );
}

function State({ state, problem, failures, retryAt }: Webhook): JSX.Element {
  const [look, text] = STATE_LOOKS[state];
  return (
    <div>
      <span class={`badge ${look}`}>{text}</span>
      {problem && <small>{problem}</small>}
      {retryAt !== null && (
        <small class="muted">
          {counted(failures, "failure")} in a row. Next try: <When at={retryAt} />
        </small>
      )}
    </div>
  );
}

function WebhookActions({ id, state }: Webhook): JSX.Element {
  return (
    <>
      {state !== "working" && (
        <Action
          label={state === "paused" ? "Resume" : "Try now"}
          title="Go on sending now?"
          run={(operator) => operator.webhooks.resume(id).then(() => "It is being tried again.")}
        >
          <p>It goes on from the first message that has not been delivered.</p>
        </Action>
      )}
      <Action
        label="Remove"
        title="Remove this webhook?"
        variant="danger"
        run={(operator) => operator.webhooks.delete(id).then(() => "Removed the webhook.")}
      >
        <p>Nothing more is sent to it. The feed keeps everything.</p>
      </Action>
    </>
  );
}
