export interface AccountTables {
  players: {
    id: string;
    name: string;
    /** The studio's own id for a user that it brought. */
    external_id: string | null;
    /** A keyed hash of the address that the account was made from. */
    source: string | null;
    created_at: number;
    banned_at: number | null;
  };
}
