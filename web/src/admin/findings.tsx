import type { Finding } from "fairdeal-client/operator";
import type { JSX } from "preact";
import { formatNumber } from "../design/format.ts";
import { When } from "../parts/time.tsx";
import { PlayerLink, StatusBadge } from "./labels.tsx";
import { paths } from "./paths.ts";
import { FINDING_TITLES, gameOf } from "./words.ts";

interface FindingsProps {
  findings: readonly Finding[];
  playerId: string;
  /** The session that is on the table. */
  shown?: string | undefined;
}

export function Findings({ findings, playerId, shown }: FindingsProps): JSX.Element {
  if (findings.length === 0) return <p class="muted">None.</p>;
  return (
    <ul class="findings">
      {merged(findings).map(({ id, kind, reason, report, results, foundAt, closedAt }) => (
        <li key={id}>
          <div class="row spread">
            <h3>{FINDING_TITLES[kind]}</h3>
            <small class="muted">
              {closedAt === null ? (
                <When at={foundAt} />
              ) : (
                <>
                  Closed <When at={closedAt} />
                </>
              )}
            </small>
          </div>
          <p>{reason}</p>
          {report && (
            <blockquote>
              <PlayerLink id={report.reporterId} name={report.reporterName} />
              {report.comment && <p dir="auto">{report.comment}</p>}
            </blockquote>
          )}
          {results.map((result) => (
            <a
              key={result.sessionId}
              class="cited"
              href={paths.review(playerId, result.sessionId)}
              aria-current={result.sessionId === shown}
            >
              <span>
                {gameOf(result)}
                <small class="muted">
                  {result.playerId === playerId ? "They" : "Someone else"} {result.outcome} with{" "}
                  {formatNumber(result.score)}
                </small>
              </span>
              <StatusBadge status={result.status} />
            </a>
          ))}
        </li>
      ))}
    </ul>
  );
}

/** Each held result has a finding of its own, and those that were held together all say the same. */
function merged(findings: readonly Finding[]): Finding[] {
  const alike = Map.groupBy(findings, ({ id, kind, reason, results, report, closedAt }) =>
    report === null && results.length === 1 ? `${kind} ${reason} ${closedAt}` : id,
  );
  return Array.from(alike.values(), (group) => ({
    ...group[0]!,
    results: group.flatMap(({ results }) => results),
  }));
}
