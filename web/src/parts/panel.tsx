import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import type { IconName } from "../design/icon.tsx";
import { useTitle } from "../design/title.ts";
import "./parts.css";

interface PanelProps {
  title: string;
  icon?: IconName;
  /** Beside the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

/** A titled card, which a screen reader can jump to. */
export function Panel({ title, icon, aside, children }: PanelProps): JSX.Element {
  const titleId = useId();
  return (
    <section class="card panel" aria-labelledby={titleId}>
      <header>
        {icon && <Icon name={icon} />}
        <h2 id={titleId}>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

interface HeadingProps {
  title: string;
  lead?: ComponentChildren;
  /** Controls for the whole page. */
  children?: ComponentChildren;
}

/** The top of a page. It names the tab too. */
export function Heading({ title, lead, children }: HeadingProps): JSX.Element {
  useTitle(title);
  return (
    <div class="heading">
      <div>
        <h1>
          <bdi>{title}</bdi>
        </h1>
        {lead && <p class="muted">{lead}</p>}
      </div>
      {children}
    </div>
  );
}

/** Figures by their names. */
export function Figures({ of }: { of: Readonly<Record<string, ComponentChildren>> }): JSX.Element {
  return (
    <dl class="figures number">
      {Object.entries(of).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value ?? "–"}</dd>
        </div>
      ))}
    </dl>
  );
}
