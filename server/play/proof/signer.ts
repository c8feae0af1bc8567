import { createPrivateKey, hash, sign } from "node:crypto";
import type { KeyObject } from "node:crypto";
import { canonicalText } from "../../../shared/replay/format.ts";
import { RECEIPT_TYPE, resultClaims } from "../../../shared/replay/receipt.ts";
import type { ReceiptClaims } from "../../../shared/replay/receipt.ts";
import { rowsOf } from "../../platform/database/hot-query.ts";
import type { HotQuery } from "../../platform/database/hot-query.ts";
import type { Db } from "../../platform/database/store.ts";
import type { Tables } from "../../platform/database/tables.ts";
import { paceIfLong } from "../../platform/pacing/pace.ts";
import type { FinishedRow } from "../sessions/row.ts";
import { publicKey } from "./keys.ts";
import { contentOf } from "./replay.ts";

/** The key is read with the player, so a rotation reaches every node at once for no extra query. */
const currentKey: HotQuery<
  { playerId: string },
  Pick<Tables["signing_keys"], "id" | "public_key" | "private_key"> & { externalId: string | null }
> = (db, { playerId }) =>
  db
    .selectFrom("signing_keys")
    .select(["id", "public_key", "private_key"])
    .select((eb) =>
      eb.selectFrom("players").select("external_id").where("players.id", "=", playerId).as("externalId"),
    )
    .orderBy("generation", "desc")
    .limit(1);

/** Signs synchronously: jose would wait for the thread pool, sometimes inside the ledger's transaction. */
export class Signer {
  readonly #issuer: string;
  #imported: { readonly id: string; readonly key: KeyObject } | undefined;

  constructor(issuer: string) {
    this.#issuer = issuer;
  }

  /** Signs a player's results with the key that is current now. */
  async for(db: Db, playerId: string): Promise<(row: FinishedRow) => Promise<string>> {
    const [signing] = await rowsOf(db, currentKey, { playerId });
    const { id, public_key, private_key, externalId } = signing!;
    if (this.#imported?.id !== id) {
      const jwk = { ...publicKey(public_key), d: private_key! };
      this.#imported = { id, key: createPrivateKey({ key: jwk, format: "jwk" }) };
    }
    const { key } = this.#imported;
    const header = segment({ alg: "EdDSA", typ: RECEIPT_TYPE, kid: id });

    return async (row) => {
      const content = contentOf(row);
      await paceIfLong(content.actions);
      const claims: ReceiptClaims = {
        iss: this.#issuer,
        ...resultClaims(content),
        externalId: externalId ?? undefined,
        replayHash: hash("sha256", canonicalText(content)),
      };
      const signed = `${header}.${segment(claims)}`;
      return `${signed}.${sign(null, Buffer.from(signed), key).toString("base64url")}`;
    };
  }
}

function segment(json: object): string {
  return Buffer.from(JSON.stringify(json)).toString("base64url");
}
