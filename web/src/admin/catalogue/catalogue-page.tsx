import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Dialog } from "../../design/dialog.tsx";
import { Loaded, useLoad } from "../../design/load.tsx";
import { download } from "../../parts/download.ts";
import { Panel } from "../../parts/panel.tsx";
import { When } from "../../parts/time.tsx";
import { useDesk, useRead } from "../operator.ts";
import { Page } from "../page.tsx";
import { Paged } from "../paged.tsx";
import { Records } from "../records.tsx";
import "./catalogue.css";
import { Changes } from "./changes.tsx";
import { byPath, candidatesIn } from "./chosen-files.ts";
import { OfferedGame } from "./offer.tsx";
import { Proposal } from "./proposal.tsx";
import type { Source } from "./proposal.tsx";

const ORIGINS = { request: "Published", start: "Published at a start", rollback: "Rolled back" } as const;

export function CataloguePage(): JSX.Element {
  const offer = useRead((operator, signal) => operator.catalogue.read({ signal }));
  // The count gives each choice a dry run of its own, even of the same file after an edit.
  const [{ source, count }, setChoice] = useState<{ source: Source | null; count: number }>({
    source: null,
    count: 0,
  });
  const top = useRef<HTMLDivElement>(null);
  function propose(next: Source | null): void {
    setChoice({ source: next, count: count + 1 });
    top.current?.scrollIntoView({ block: "nearest" });
  }
  return (
    <Loaded load={offer} waiting="Loading the catalogue">
      {({ revision, games }) => (
        <Page
          title="Catalogue"
          lead={
            revision === 0
              ? "Nothing is published, so the built-in offer is in force."
              : `Revision ${revision} is in force.`
          }
          actions={<DocumentButton revision={revision} label="Show the document" />}
        >
          <Panel title="Publish">
            <p class="muted">
              Choose a catalogue file, or the folder that holds it if its packs name folders of levels. A dry
              run comes first.
            </p>
            <div ref={top} class="row">
              <Chooser label="Choose a file" onChosen={propose} />
              <Chooser label="Choose a folder" folder onChosen={propose} />
              {source && <SourceName source={source} onChange={propose} />}
            </div>
            {source && !("path" in source && source.path === "") && (
              <Proposal key={count} source={source} onPublished={() => propose(null)} />
            )}
          </Panel>
          <Panel title="On offer">
            <div class="offered-games">
              {games.map((game) => (
                <OfferedGame key={game.name} game={game} />
              ))}
            </div>
          </Panel>
          <Panel title="History">
            <History inForce={revision} onRollBack={(to) => propose({ revision: to })} />
          </Panel>
        </Page>
      )}
    </Loaded>
  );
}

function Chooser({
  label,
  folder = false,
  onChosen,
}: {
  label: string;
  folder?: boolean;
  onChosen: (source: Source) => void;
}): JSX.Element {
  return (
    <label class="button chooser">
      {label}
      <input
        class="visually-hidden"
        type="file"
        {...(folder && { webkitdirectory: true })}
        onChange={({ currentTarget: input }) => {
          const files = byPath(input.files ?? []);
          if (files.size > 0) onChosen({ files, path: candidatesIn(files)[0] ?? "" });
          input.value = "";
        }}
      />
    </label>
  );
}

function SourceName({
  source,
  onChange,
}: {
  source: Source;
  onChange: (source: Source) => void;
}): JSX.Element {
  if ("revision" in source) return <strong>Back to revision {source.revision}</strong>;
  const candidates = candidatesIn(source.files);
  if (candidates.length === 0)
    return (
      <p class="form-failure" role="alert">
        That folder has no JSON file at its top.
      </p>
    );
  if (candidates.length === 1) return <bdi>{source.path}</bdi>;
  return (
    <label class="field inline">
      Catalogue file
      <select
        value={source.path}
        onChange={(event) => onChange({ ...source, path: event.currentTarget.value })}
      >
        {candidates.map((path) => (
          <option key={path}>{path}</option>
        ))}
      </select>
    </label>
  );
}

function History({
  inForce,
  onRollBack,
}: {
  inForce: number;
  onRollBack: (revision: number) => void;
}): JSX.Element {
  const rollBack = (revision: number, label: string): JSX.Element | false =>
    revision !== inForce && (
      <button class="button" onClick={() => onRollBack(revision)}>
        {label}
      </button>
    );
  return (
    <>
      <Paged read={(operator, options) => operator.catalogue.history(options)}>
        {({ revisions }) => (
          <Records
            rows={revisions}
            keyOf={({ revision }) => revision}
            empty="Nothing has been published."
            columns={{
              Revision: ({ revision }) => revision,
              When: ({ at, origin }) => (
                <span>
                  {ORIGINS[origin]} <When at={at} />
                </span>
              ),
              Changes: ({ note, changes }) => (
                <div>
                  {note && (
                    <h3>
                      <bdi>{note}</bdi>
                    </h3>
                  )}
                  <Changes changes={changes} />
                </div>
              ),
            }}
            actions={({ revision }) => (
              <>
                <DocumentButton revision={revision} label="Show" />
                {rollBack(revision, "Roll back to this")}
              </>
            )}
          />
        )}
      </Paged>
      <div class="row">{rollBack(0, "Roll back to the built-in offer")}</div>
    </>
  );
}

function DocumentButton({ revision, label }: { revision: number; label: string }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button class="button" onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <Dialog title={`Revision ${revision}`} onClose={() => setOpen(false)}>
          <Document revision={revision} />
        </Dialog>
      )}
    </>
  );
}

function Document({ revision }: { revision: number }): JSX.Element {
  const { operator } = useDesk();
  const load = useLoad((signal) => operator.catalogue.document({ revision, signal }), []);
  // Its levels may run to many megabytes, so only the download has them.
  const withoutLevels = (key: string, value: unknown): unknown =>
    key === "levels" && Array.isArray(value) ? `(${value.length} in the download)` : value;
  return (
    <>
      <Loaded load={load} waiting="Loading the document">
        {(document) => (
          <pre class="lines" tabIndex={0}>
            {JSON.stringify(document, withoutLevels, 2)}
          </pre>
        )}
      </Loaded>
      <form method="dialog" class="dialog-actions">
        {load.state === "ready" && (
          <button class="button primary" onClick={() => download(`catalogue-${revision}.json`, load.value)}>
            Download
          </button>
        )}
        <button class="button">Close</button>
      </form>
    </>
  );
}
