import type { JSX } from "preact";
// oxlint-disable-next-line no-restricted-imports -- The command's own picture, which no player's client needs.
import { drawCurve } from "../../../../shared/levels/curve-picture.ts";
import { RARELY } from "../../design/live.ts";
import { Loaded } from "../../design/load.tsx";
import { Panel } from "../../parts/panel.tsx";
import { useRead } from "../operator.ts";
import { Page } from "../page.tsx";
import { Records } from "../records.tsx";

export function CurvePage({ game, pack }: { game: string; pack: string }): JSX.Element {
  const load = useRead(
    (operator, signal) => operator.catalogue.curve(game, pack, { signal }),
    [game, pack],
    RARELY,
  );
  return (
    <Loaded load={load} waiting="Loading the pack">
      {(curve) => (
        <Page title={curve.title} lead="Its difficulty, as it was measured when its levels were published.">
          {/* `drawCurve` escapes every name. Inline, each point has a tooltip, which an image's would not. */}
          <div class="curve" dangerouslySetInnerHTML={{ __html: drawCurve(curve) }} />
          <Panel title="Levels to look at" icon="alert">
            <Records
              rows={curve.levels
                .map((level, index) => ({ ...level, number: index + 1 }))
                .filter(({ problem }) => problem)}
              keyOf={({ number }) => number}
              empty="No level is trivial, a duplicate or out of order."
              columns={{
                Level: ({ number }) => number,
                Title: ({ title }) => <bdi>{title}</bdi>,
                Par: ({ par }) => par ?? "–",
                "Simulated wins": ({ winRate }) => `${winRate}%`,
                Problem: ({ problem }) => `It ${problem}.`,
              }}
            />
          </Panel>
        </Page>
      )}
    </Loaded>
  );
}
