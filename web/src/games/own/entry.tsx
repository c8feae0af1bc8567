import type { GameName, GameTypes, Rules } from "fairdeal-client";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { language } from "../../language/text.ts";
import { wordsOf } from "../../parts/aids.ts";
import type { Size } from "../stage/geometry.ts";
import type { GameEntry, TableProps } from "../table.ts";
import { describePlainly, PlainTable } from "./plain-table.tsx";

/** What a studio's `tables/NAME.js` may export. `docs/your-own-game.md` describes each. */
export interface TableModule {
  draw?(this: void, element: HTMLElement, table: TableProps & { size: Size; language: string }): void;
  describe?(this: void, action: GameTypes["action"], view: GameTypes["view"]): string;
  readonly tagline?: string;
  readonly rules?: readonly string[];
  readonly backdrop?: string;
  readonly cover?: string | URL;
  readonly stylesheet?: string | URL;
  readonly game?: Rules;
}

const BACKDROP = "radial-gradient(120% 100% at 50% 25%, #2c4653, #17262e)";

/** An entry for a game that the site was not built with. Whatever its module leaves out is plain. */
export function ownEntry(name: string, module: TableModule = {}): GameEntry {
  const {
    draw,
    describe = describePlainly,
    tagline = "",
    rules = [],
    backdrop = BACKDROP,
    cover,
    game,
  } = module;

  function Table(props: TableProps & { size: Size }): JSX.Element {
    const element = useRef<HTMLDivElement>(null);
    const [plain, setPlain] = useState(draw === undefined);
    useLayoutEffect(() => {
      try {
        if (!plain) draw!(element.current!, { ...props, language: language() });
      } catch (error) {
        // The game goes on, since its clock does.
        console.error(error);
        setPlain(true);
      }
    });
    return plain ? <PlainTable {...props} /> : <div ref={element} class="studio-table" />;
  }

  function Cover(): JSX.Element {
    return (
      <div class="cover own-cover">{cover ? <img src={String(cover)} alt="" /> : name[0]?.toUpperCase()}</div>
    );
  }

  return {
    name: name as GameName,
    title: wordsOf(name),
    tagline,
    backdrop,
    rules,
    keys: [],
    Cover,
    Table,
    describe,
    own: { game },
  };
}

/** Never rejects: a game with no module, or a broken one, gets the plain table. */
export async function loadOwnEntry(name: string): Promise<GameEntry> {
  const url = new URL(`tables/${encodeURIComponent(name)}.js`, location.href).href;
  const module: TableModule = await import(/* @vite-ignore */ url).catch((error: unknown) => {
    console.warn(error);
    return {};
  });
  if (module.stylesheet) {
    const href = new URL(module.stylesheet, url).href;
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  }
  return ownEntry(name, { ...module, ...(module.cover && { cover: new URL(module.cover, url) }) });
}
