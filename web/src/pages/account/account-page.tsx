import type { JSX } from "preact";
import { rich, t } from "../../language/text.ts";
import { Field, Form } from "../../parts/form.tsx";
import { Heading, Panel } from "../../parts/panel.tsx";
import { clientEvents, remember } from "../../shell/client.ts";
import { useConnection } from "../../shell/connected.tsx";
import { useEventCount } from "../../shell/events.ts";
import { paths } from "../../shell/paths.ts";
import { AccountName, NewPassword } from "./fields.tsx";
import { showRecoveryCode } from "./recovery-code.tsx";
import { Security, YourData } from "./settings.tsx";

export function AccountPage(): JSX.Element {
  const { client } = useConnection();
  useEventCount(clientEvents, "player");
  const { kind, name, claimedName } = client.player;

  async function claim(field: (name: string) => string): Promise<void> {
    const secured = await client.account.claim({ name: field("name"), password: field("newPassword") });
    remember(client);
    showRecoveryCode(secured.recoveryCode);
  }
  async function rename(field: (name: string) => string): Promise<string> {
    await client.account.rename(field("name"));
    remember(client);
    return t("Saved.");
  }

  return (
    <div class="page narrow">
      <Heading
        title={t("Account")}
        lead={claimedName && rich("You sign in as {name}.", { name: <bdi>{claimedName}</bdi> })}
      />
      <div class="stack">
        {kind === "guest" && (
          <Panel
            title={t("Claim a name")}
            icon="shield"
            aside={<a href={paths.signIn}>{t("Sign in instead")}</a>}
          >
            <p class="muted">
              {t(
                "A guest lives in this browser only. With a name and a password, your games and ratings follow you to any device. No email is needed.",
              )}
            </p>
            <Form action={t("Claim this name")} onSubmit={claim}>
              <AccountName value={name} />
              <NewPassword />
            </Form>
          </Panel>
        )}
        <Panel title={t("Display name")} icon="person">
          <Form action={t("Rename")} variant="plain" onSubmit={rename}>
            <Field
              key={name}
              label={t("What other players see")}
              name="name"
              autocomplete="nickname"
              defaultValue={name}
            />
          </Form>
        </Panel>
        {kind === "claimed" && <Security />}
        <YourData />
      </div>
    </div>
  );
}
