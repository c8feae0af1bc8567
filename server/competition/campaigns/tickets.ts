import { createHmac, timingSafeEqual } from "node:crypto";
import type { PackSummary } from "../../../shared/protocol/catalogue.ts";
import type { PackLevel } from "../../play/catalogue/offer.ts";

/** What a level was when a device downloaded it. Devices keep tickets for good, so fields may only be added. */
export interface Ticket extends Pick<PackLevel, "id" | "number" | "content" | "par" | "stars"> {
  readonly game: string;
  readonly rulesVersion: number;
  readonly pack: string;
  /** The id of the level that opens it. */
  readonly after: string | null;
  /** With the number of levels that the required pack had. */
  readonly requires: (NonNullable<PackSummary["requires"]> & { readonly levelCount: number }) | null;
}

function sealed(secret: string, terms: string): string {
  return `${terms}.${createHmac("sha256", secret).update(terms).digest("base64url")}`;
}

export function makeTicket(secret: string, ticket: Ticket): string {
  return sealed(secret, Buffer.from(JSON.stringify(ticket)).toString("base64url"));
}

/** Null unless this server made it. */
export function parseTicket(secret: string, text: string): Ticket | null {
  const terms = text.split(".")[0]!;
  const [given, expected] = [Buffer.from(text), Buffer.from(sealed(secret, terms))];
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return null;
  return JSON.parse(Buffer.from(terms, "base64url").toString()) as Ticket;
}
