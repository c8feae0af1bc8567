import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../design/dialog.tsx";
import { t } from "../../language/text.ts";
import { download } from "../../parts/download.ts";
import { Form } from "../../parts/form.tsx";
import { Panel } from "../../parts/panel.tsx";
import { remember, signOut } from "../../shell/client.ts";
import { useConnection } from "../../shell/connected.tsx";
import { paths } from "../../shell/paths.ts";
import { navigate } from "../../shell/router.ts";
import { NewPassword, Password } from "./fields.tsx";
import { showRecoveryCode } from "./recovery-code.tsx";

export function Security(): JSX.Element {
  const { client } = useConnection();
  const { account } = client;
  return (
    <Panel title={t("Signing in")} icon="shield">
      <ul class="rows">
        <Setting
          action={t("Change password")}
          about={t("This signs your other devices out.")}
          onSubmit={async (field) => {
            await account.changePassword({ password: field("password"), newPassword: field("newPassword") });
            remember(client);
            return t("Your password has been changed.");
          }}
        >
          <Password />
          <NewPassword />
        </Setting>
        <Setting
          action={t("New recovery code")}
          about={t("The old code stops working.")}
          onSubmit={async (field) => {
            const { recoveryCode } = await account.newRecoveryCode(field("password"));
            remember(client);
            showRecoveryCode(recoveryCode);
          }}
        >
          <Password />
        </Setting>
        <SignOut />
      </ul>
    </Panel>
  );
}

export function YourData(): JSX.Element {
  const { account, player } = useConnection().client;
  const claimed = player.kind === "claimed";
  return (
    <Panel title={t("Your data")} icon="download">
      <ul class="rows">
        <Export />
        <Setting
          action={t("Delete account")}
          about={t("This cannot be undone. Results stay, as “Deleted player”.")}
          variant="danger"
          onSubmit={async (field) => {
            await account.delete({ password: claimed ? field("password") : undefined });
            leave();
          }}
        >
          {claimed ? <Password /> : <p>{t("Your name is erased, and your open games are resigned.")}</p>}
        </Setting>
      </ul>
    </Panel>
  );
}

export function WhileBanned(): JSX.Element {
  return (
    <Panel title={t("What you can still do")} icon="person">
      <ul class="rows">
        <Export />
        <SignOut />
      </ul>
    </Panel>
  );
}

function Export(): JSX.Element {
  const { account } = useConnection().client;
  return (
    <Setting
      action={t("Export")}
      about={t("One file with your account, games, ratings and notices.")}
      onSubmit={async () => download("fairdeal-export.json", await account.export())}
    />
  );
}

function SignOut(): JSX.Element {
  const { client } = useConnection();
  if (client.player.kind === "guest") {
    return (
      <Setting
        action={t("Sign out")}
        about={t("A guest cannot sign in again.")}
        variant="danger"
        onSubmit={async () => leave()}
      >
        <p>{t("This account and its games will be out of your reach for good, so export them first.")}</p>
      </Setting>
    );
  }
  return (
    <>
      <Setting
        action={t("Sign out elsewhere")}
        about={t("Every other device must sign in again.")}
        onSubmit={async () => {
          await client.account.signOutEverywhere();
          remember(client);
          return t("Your other devices have been signed out.");
        }}
      />
      <Setting
        action={t("Sign out")}
        about={t("Your account stays as it is.")}
        onSubmit={async () => leave()}
      />
    </>
  );
}

function leave(): void {
  signOut();
  navigate(paths.home);
}

interface SettingProps extends Pick<Parameters<typeof Form>[0], "action" | "variant" | "onSubmit"> {
  about: string;
  /** What to ask for first, in a dialog. Without any, the button acts at once. */
  children?: ComponentChildren;
}

function Setting({ action, about, variant, onSubmit, children }: SettingProps): JSX.Element {
  const [asking, setAsking] = useState(false);
  const [confirmation, confirm] = useState<string | void>();
  const close = (): void => setAsking(false);
  async function submit(field: (name: string) => string): Promise<void> {
    confirm(await onSubmit(field));
    close();
  }
  return (
    <li>
      <span class={`summary ${confirmation ? "form-confirmation" : "muted"}`} role="status">
        {confirmation ?? about}
      </span>
      <Form action={action} variant="plain" onSubmit={children ? async () => setAsking(true) : submit} />
      {asking && (
        <Dialog title={action} onClose={close}>
          <p class="muted">{about}</p>
          <Form action={action} variant={variant} onSubmit={submit} onCancel={close}>
            {children}
          </Form>
        </Dialog>
      )}
    </li>
  );
}
