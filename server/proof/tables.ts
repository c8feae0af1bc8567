export interface ProofTables {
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
