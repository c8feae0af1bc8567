import type { GameTypes } from "fairdeal-client";
import type { JSX } from "preact";
import { t } from "../../language/text.ts";
import { wordsOf } from "../../parts/aids.ts";
import type { TableProps } from "../table.ts";
import "./own.css";

/** `{type: "play", column: 3}` is "Play: column 3". */
export function describePlainly({ type, ...details }: GameTypes["action"]): string {
  const parts = Object.entries(details).map(
    ([name, value]) =>
      `${wordsOf(name).toLowerCase()} ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  return parts.length === 0 ? wordsOf(type) : `${wordsOf(type)}: ${parts.join(", ")}`;
}

/** Any game's view, field by field, with a button for each legal action. */
export function PlainTable({ view, legal, act, hint }: TableProps): JSX.Element {
  const hinted = hint && describePlainly(hint);
  return (
    <div class="plain-table">
      <div class="plain-view" tabIndex={0}>
        <Fields of={Object.entries(view).filter(([name]) => name !== "canUndo")} />
      </div>
      {act && (
        <div class="plain-actions" role="group" aria-label={t("Moves")}>
          {legal.map((action) => {
            const text = describePlainly(action);
            return (
              <button class={`button${text === hinted ? " primary" : ""}`} onClick={() => act(action)}>
                {text}
              </button>
            );
          })}
          {legal.length === 0 && <p>{t("No moves are left")}</p>}
        </div>
      )}
    </div>
  );
}

function Fields({ of }: { of: readonly (readonly [string, unknown])[] }): JSX.Element {
  return (
    <dl>
      {of.map(([name, value]) => (
        <div key={name}>
          <dt>{wordsOf(name)}</dt>
          <dd>
            <Value of={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Lists are numbered from 0, as actions number them. */
function Value({ of }: { of: unknown }): JSX.Element {
  if (Array.isArray(of)) {
    if (of.length === 0) return <span class="muted">–</span>;
    const nested = of.some((item) => typeof item === "object" && item !== null);
    return (
      <ol class={nested ? "nested" : "flat"}>
        {of.map((item: unknown, index) => (
          <li>
            <small>{index}</small>
            <Value of={item} />
          </li>
        ))}
      </ol>
    );
  }
  if (of === null || of === undefined) return <span class="plain-value unknown">?</span>;
  if (typeof of === "object") return <Fields of={Object.entries(of)} />;
  return <bdi class="plain-value">{typeof of === "string" ? of : JSON.stringify(of)}</bdi>;
}
