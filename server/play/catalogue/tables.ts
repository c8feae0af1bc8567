import type { Revision } from "../../../shared/protocol/catalogue.ts";

declare module "../../platform/database/tables.ts" {
  interface Tables {
    /** The highest number is in force. */
    catalogue_revisions: {
      revision: number;
      at: number;
      origin: Revision["origin"];
      note: string | null;
      /** Of the document as it was given, by which a server knows that its `catalogue` option is unchanged. */
      digest: string;
      /** JSON: a list of `Change`. */
      changes: string;
      /** JSON: the `Outline`. */
      outline: string;
    };
    /** Every edition that a publication has made. The presets that come with a game have no row. */
    preset_editions: {
      game: string;
      preset: string;
      edition: number;
      /** JSON: the `StoredEdition`. */
      terms: string;
    };
    /** Proven levels, which revisions share. */
    catalogue_levels: {
      content: string;
      /** JSON: the level as its game has tidied it. */
      level: string;
      /** JSON: the `LevelFacts`. */
      facts: string;
    };
  }
}
