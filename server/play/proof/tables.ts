import type {} from "../../platform/database/tables.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** The highest generation signs. */
    signing_keys: {
      generation: number;
      /** The thumbprint. */
      id: string;
      /** The JWK's `x`. */
      public_key: string;
      /** The JWK's `d`, erased when the key is retired. */
      private_key: string | null;
      created_at: number;
    };
  }
}
