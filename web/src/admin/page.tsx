import type { ComponentChildren, JSX } from "preact";
import { Heading } from "../parts/panel.tsx";

interface PageProps {
  title: string;
  lead?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({ title, lead, actions, children }: PageProps): JSX.Element {
  return (
    <div class="page">
      <Heading title={title} lead={lead}>
        {actions && <div class="row">{actions}</div>}
      </Heading>
      {children}
    </div>
  );
}
