import { FairdealError } from "fairdeal-client/operator";
import type {
  CatalogueDocument,
  CatalogueFault,
  Operator,
  Progress,
  Publication,
  PublishOptions,
} from "fairdeal-client/operator";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../design/format.ts";
import { useLoad } from "../../design/load.tsx";
import { ErrorNotice } from "../../design/notice.tsx";
import { Field } from "../../parts/form.tsx";
import { Action } from "../action.tsx";
import { useDesk } from "../operator.ts";
import { Changes } from "./changes.tsx";
import { readChosen } from "./chosen-files.ts";
import type { ChosenFiles } from "./chosen-files.ts";

/** What might be published: a file, or an earlier revision. */
export type Source = { readonly files: ChosenFiles; readonly path: string } | { readonly revision: number };

type Send = (options: PublishOptions) => Promise<Publication>;

type Trial =
  | { readonly faults: readonly string[] }
  | { readonly outcome: Publication; readonly warnings: readonly string[]; readonly send: Send };

const STEPS: Readonly<Record<Progress["step"], string>> = {
  none: "Sending",
  reading: "Reading levels",
  measuring: "Measuring presets",
  proving: "Proving levels",
  storing: "Storing",
};

async function dryRun({ catalogue }: Operator, source: Source, options: PublishOptions): Promise<Trial> {
  if ("revision" in source) {
    const send: Send = (given) => catalogue.rollBack(source.revision, given);
    return tryOut(
      send,
      { faults: [], warnings: [], describe: ({ place, cause }) => `${place}: ${cause}` },
      options,
    );
  }
  const read = await readChosen(source.files, source.path);
  if (!read.ok) return { faults: [read.message] };
  return tryOut(
    (given) => catalogue.publish(read.value.document as CatalogueDocument, given),
    read.value,
    options,
  );
}

/** With files that could not be read, the server is still asked for the other faults. */
async function tryOut(
  send: Send,
  read: {
    faults: readonly string[];
    warnings: readonly string[];
    describe(this: void, fault: CatalogueFault): string;
  },
  options: PublishOptions,
): Promise<Trial> {
  const { faults, warnings, describe } = read;
  try {
    const outcome = await send({ ...options, dryRun: true });
    if (faults.length > 0) return { faults };
    return { outcome, send, warnings: [...warnings, ...outcome.warnings.map(describe)] };
  } catch (error) {
    if (error instanceof FairdealError && error.faults)
      return { faults: [...faults, ...error.faults.map(describe)] };
    throw error;
  }
}

/** A dry run, and then the button that publishes. Give each source its own `key`. */
export function Proposal({ source, onPublished }: { source: Source; onPublished: () => void }): JSX.Element {
  const { operator } = useDesk();
  const [progress, setProgress] = useState<Progress | null>(null);
  const trial = useLoad(
    (signal) =>
      dryRun(operator, source, { signal, onProgress: setProgress }).finally(() => setProgress(null)),
    [],
  );
  if (trial.state === "loading") return <ProgressBar progress={progress} />;
  if (trial.state === "failed") return <ErrorNotice error={trial.error} retry={trial.reload} />;
  if ("faults" in trial.value) {
    const { faults } = trial.value;
    return (
      <div class="stack" role="alert">
        <h3 class="form-failure">{counted(faults.length, "fault")}. Nothing was changed.</h3>
        <Lines lines={faults} label="Faults" />
      </div>
    );
  }
  const { outcome, warnings, send } = trial.value;
  async function publish(note: string): Promise<string> {
    setProgress({ step: "none", done: 0, total: 0 });
    const { published, revision } = await send({ note, onProgress: setProgress }).finally(() =>
      setProgress(null),
    );
    onPublished();
    return published ? `Published revision ${revision}.` : `Nothing differs from revision ${revision}.`;
  }
  return (
    <div class="stack">
      <h3>
        {outcome.changes.length > 0
          ? "What would change"
          : `Nothing differs from revision ${outcome.revision}.`}
      </h3>
      <Changes changes={outcome.changes} />
      {warnings.length > 0 && (
        <>
          <h3>{counted(warnings.length, "warning")}</h3>
          <Lines lines={warnings} label="Warnings" />
        </>
      )}
      {outcome.changes.length > 0 && (
        <div class="row">
          <Action
            label="Publish"
            title="Publish these changes?"
            variant="primary"
            run={(_operator, field) => publish(field("note"))}
          >
            <p>
              Players get them within seconds, and games in progress are not touched.{" "}
              {outcome.changes.some(({ newBoards }) => newBoards) &&
                "Some presets or levels start on empty boards."}
            </p>
            <Field label="Note, for the history" name="note" required={false} maxLength={500} />
            {progress && <ProgressBar progress={progress} />}
          </Action>
          <span class="muted">This was a dry run. Revision {outcome.revision} is still in force.</span>
        </div>
      )}
    </div>
  );
}

function ProgressBar({ progress }: { progress: Progress | null }): JSX.Element {
  const { step = "none", done = 0, total = 0 } = progress ?? {};
  return (
    <label class="publishing muted">
      {STEPS[step]}
      {total > 0 && `: ${Math.floor(done)} of ${total}`}
      {total > 0 ? <progress key="known" value={done} max={total} /> : <progress key="unknown" />}
    </label>
  );
}

function Lines({ lines, label }: { lines: readonly string[]; label: string }): JSX.Element {
  return (
    <ul class="lines" aria-label={label} tabIndex={0}>
      {lines.map((line) => (
        <li>{line}</li>
      ))}
    </ul>
  );
}
