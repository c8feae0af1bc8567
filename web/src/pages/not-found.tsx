import type { JSX } from "preact";
import { Notice } from "../design/notice.tsx";
import { useTitle } from "../design/title.ts";
import { t } from "../language/text.ts";
import { paths } from "../shell/paths.ts";

export function NotFound(): JSX.Element {
  useTitle(t("No such page"));
  return (
    <Notice
      kind="empty"
      title={t("There is no such page")}
      text={t("The link may be cut short or out of date.")}
    >
      <a class="button primary" href={paths.home}>
        {t("Choose a game")}
      </a>
    </Notice>
  );
}
