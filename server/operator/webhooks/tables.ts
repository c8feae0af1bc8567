export interface WebhookRow {
  id: string;
  url: string;
  secret: string;
  results: number;
  /** Joined by commas. */
  include: string;
  /** In the feed. */
  cursor: string;
  created_at: number;
  /** The named key that made it, if one did. */
  made_by: string | null;
  delivered_at: number | null;
  failures: number;
  problem: string | null;
  /** When a node may next take it: after a back-off, or once its sender must have died. Null while it is paused. */
  due_at: number | null;
  /** Names the run that has it now. */
  sender: string | null;
}

declare module "../../platform/database/tables.ts" {
  interface Tables {
    webhooks: WebhookRow;
  }
}
