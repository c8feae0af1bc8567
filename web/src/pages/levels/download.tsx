import type { GameName } from "fairdeal-client";
import type { JSX } from "preact";
import { plural, t } from "../../language/text.ts";
import { Form } from "../../parts/form.tsx";
import { downloadOf } from "../../play/levels.ts";
import { useConnection } from "../../shell/connected.tsx";
import { keepSiteCopy } from "../../shell/site-copy.ts";

export function Download({
  game,
  pack,
  onChange,
}: {
  game: GameName;
  pack: string;
  onChange: () => void;
}): JSX.Element {
  const { client } = useConnection();
  const { offline } = client;
  async function download(): Promise<void> {
    // Without it, as in a private window, the pack still plays while the page is open.
    await keepSiteCopy().catch(() => {});
    await offline.download(game, pack);
    onChange();
  }
  async function remove(): Promise<void> {
    offline.remove(game, pack);
    onChange();
  }
  return downloadOf(client, game, pack) ? (
    <Form action={t("Remove the download")} variant="plain" onSubmit={remove}>
      <p class="muted" role="status">
        {t("This pack is on this device, and can be played with no connection.")}{" "}
        {offline.pending > 0 &&
          plural(offline.pending, "{count} game waits to be uploaded.", "{count} games wait to be uploaded.")}
      </p>
    </Form>
  ) : (
    <Form action={t("Download for offline play")} variant="plain" onSubmit={download} />
  );
}
