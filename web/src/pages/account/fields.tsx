import type { JSX } from "preact";
import { Field } from "../../parts/form.tsx";

/** The server's rule, said before the player meets it. */
const LEAST_PASSWORD_LENGTH = 8;

export function AccountName({ value }: { value?: string }): JSX.Element {
  return <Field label="Account name" name="name" autocomplete="username" defaultValue={value} />;
}

export function Password(): JSX.Element {
  return <Field label="Password" name="password" type="password" autocomplete="current-password" />;
}

export function NewPassword(): JSX.Element {
  return (
    <Field
      label={`New password, of ${LEAST_PASSWORD_LENGTH} characters or more`}
      name="newPassword"
      type="password"
      autocomplete="new-password"
      minLength={LEAST_PASSWORD_LENGTH}
    />
  );
}
