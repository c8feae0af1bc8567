import type { Figures } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { formatNumber } from "../design/format.ts";
import { Panel } from "../parts/panel.tsx";
import { Action } from "./action.tsx";
import { useMay } from "./operator.ts";
import { Page } from "./page.tsx";
import { gameOf } from "./words.ts";

const FIGURES = [
  ["competing", "Competing now"],
  ["queued", "Queued for a duel"],
  ["resultsLastHour", "Results, last hour"],
  ["resultsLastDay", "Results, last 24 hours"],
  ["practiceLastHour", "Practice games, last hour"],
  ["reviews", "Waiting for review"],
  ["players", "Players"],
  ["nodes", "Nodes"],
] as const;

export function Overview({ figures }: { figures: Figures }): JSX.Element {
  const { pools, countedUpTo, warnings, now } = figures;
  const stocks = [...Map.groupBy(pools, gameOf)];
  const dealsOf = (stock: typeof pools, ranked: boolean): string => {
    const bands = stock.filter(({ band }) => (band === "ranked") === ranked);
    return bands.length === 0 ? "–" : formatNumber(bands.reduce((sum, { size }) => sum + size, 0));
  };
  return (
    <Page
      title="Overview"
      lead={`All nodes, as of ${new Date(now).toLocaleTimeString("en")}. Results include corrections.`}
    >
      {warnings.length > 0 && (
        <Panel title="Needs attention" icon="alert">
          {warnings.map(({ code, message }) => (
            <p key={code}>{message}</p>
          ))}
        </Panel>
      )}
      <dl class="tiles">
        {FIGURES.map(([name, title]) => (
          <div key={name} class="card">
            <dt class="muted">{title}</dt>
            <dd class="number">
              {formatNumber(figures[name])}
              {figures[name] === countedUpTo && "+"}
            </dd>
          </div>
        ))}
      </dl>
      <Panel title="Certified deals in stock">
        <table class="data-table number stock">
          <thead>
            <tr>
              <th class="text">Game</th>
              <th>Ranked</th>
              <th>Practice</th>
            </tr>
          </thead>
          <tbody>
            {stocks.map(([title, stock]) => (
              <tr key={title}>
                <th class="text" scope="row">
                  {title}
                </th>
                <td>{dealsOf(stock, true)}</td>
                <td>{dealsOf(stock, false)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Panel>
      {useMay("everything") && <SigningKey />}
    </Page>
  );
}

function SigningKey(): JSX.Element {
  return (
    <Panel
      title="Signing key"
      aside={
        <Action
          label="Rotate"
          title="Rotate the signing key?"
          run={async (operator) => `Receipts are now signed with ${(await operator.rotateSigningKey()).kid}.`}
        >
          <p>Anyone who has pinned the current key must add the new one.</p>
        </Action>
      }
    >
      <p class="muted">
        It signs the receipts of accepted results. After a rotation, old receipts stay valid.
      </p>
    </Panel>
  );
}
