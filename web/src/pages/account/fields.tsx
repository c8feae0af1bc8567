import type { JSX } from "preact";
import { t } from "../../language/text.ts";
import { Field } from "../../parts/form.tsx";

/** The server's rule, said before the player meets it. */
const LEAST_PASSWORD_LENGTH = 8;

export function AccountName({ value }: { value?: string }): JSX.Element {
  return <Field label={t("Account name")} name="name" autocomplete="username" defaultValue={value} />;
}

export function Password(): JSX.Element {
  return <Field label={t("Password")} name="password" type="password" autocomplete="current-password" />;
}

export function NewPassword(): JSX.Element {
  return (
    <Field
      label={t("New password, of {count} characters or more", { count: LEAST_PASSWORD_LENGTH })}
      name="newPassword"
      type="password"
      autocomplete="new-password"
      minLength={LEAST_PASSWORD_LENGTH}
    />
  );
}
