import type { JSX } from "preact";
import { rich, t } from "../../language/text.ts";
import { Field, Form } from "../../parts/form.tsx";
import { Heading } from "../../parts/panel.tsx";
import { hasPlayer, signIn } from "../../shell/client.ts";
import { paths } from "../../shell/paths.ts";
import { navigate } from "../../shell/router.ts";
import { AccountName, NewPassword, Password } from "./fields.tsx";
import { showRecoveryCode } from "./recovery-code.tsx";

const toProfile = (): void => navigate(paths.profile, { replace: true });

export function SignInPage(): JSX.Element {
  async function submit(field: (name: string) => string): Promise<void> {
    await signIn({ signIn: { name: field("name"), password: field("password") } });
    toProfile();
  }
  const claimName = <a href={paths.account}>{t("claim a name")}</a>;
  return (
    <div class="page slim">
      <Heading title={t("Sign in")} />
      <div class="card panel">
        <Form action={t("Sign in")} onSubmit={submit}>
          <AccountName />
          <Password />
        </Form>
        <a href={paths.recover}>{t("Forgot your password?")}</a>
      </div>
      <p class="muted">
        {hasPlayer()
          ? rich("Any games played here as a guest do not carry over. To keep them, {claimName}.", {
              claimName,
            })
          : rich("No account yet? Just play, or {claimName}.", { claimName })}
      </p>
    </div>
  );
}

export function RecoverPage(): JSX.Element {
  async function submit(field: (name: string) => string): Promise<void> {
    const recover = { name: field("name"), recoveryCode: field("code"), newPassword: field("newPassword") };
    showRecoveryCode((await signIn({ recover })).account.recoveryCode);
    toProfile();
  }
  return (
    <div class="page slim">
      <Heading
        title={t("Recover your account")}
        lead={t("Use the code that you saved when you claimed your name.")}
      />
      <div class="card panel">
        <Form action={t("Set the password")} onSubmit={submit}>
          <AccountName />
          <Field label={t("Your recovery code")} name="code" autocomplete="off" />
          <NewPassword />
        </Form>
      </div>
    </div>
  );
}
