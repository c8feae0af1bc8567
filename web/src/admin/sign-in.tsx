import { FairdealError } from "fairdeal-client/operator";
import type { Operator } from "fairdeal-client/operator";
import type { JSX } from "preact";
import logo from "../design/logo.svg";
import { useTitle } from "../design/title.ts";
import { Field, Form } from "../parts/form.tsx";
import type { Fields } from "./fields.tsx";
import { signIn } from "./operator.ts";

export function SignIn({ onSignedIn }: { onSignedIn: (operator: Operator) => void }): JSX.Element {
  useTitle("Console");
  const run = (field: Fields): Promise<void> =>
    signIn(field("key")).then(onSignedIn, (error: FairdealError) => {
      throw error.status === 401 || error.status === 429
        ? new FairdealError("operator.refused", refusal(error))
        : error;
    });
  return (
    <main class="card stack sign-in">
      <img src={logo} alt="" width={48} height={48} />
      <h1>Operator console</h1>
      <Form action="Sign in" onSubmit={run}>
        <Field
          label="Operator key"
          name="key"
          type="password"
          autocomplete="current-password"
          autofocus
          pattern="\s*[!-~]+\s*"
          title="The key has only ASCII letters, digits and punctuation."
        />
      </Form>
      <p class="muted">
        To read the key, run <code>fairdeal operator-key</code> on the server. In a checkout, that is{" "}
        <code>npm run fairdeal -- operator-key</code>.
      </p>
    </main>
  );
}

function refusal({ status }: FairdealError): string {
  return status === 401
    ? "That is not the operator key. It may have been revoked."
    : "Too many wrong keys have come from your address. Check the key, or wait a minute.";
}
