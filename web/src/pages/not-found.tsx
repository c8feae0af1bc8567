import type { JSX } from "preact";
import { Notice } from "../design/notice.tsx";
import { useTitle } from "../design/title.ts";
import { paths } from "../shell/paths.ts";

export function NotFound(): JSX.Element {
  useTitle("No such page");
  return (
    <Notice kind="empty" title="There is no such page" text="The link may be cut short or out of date.">
      <a class="button primary" href={paths.home}>
        Choose a game
      </a>
    </Notice>
  );
}
