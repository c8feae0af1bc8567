import { hash } from "node:crypto";
import type { Position } from "../../../shared/contract/rules.ts";

/** 96 bits tell apart the few hundred positions of one line. */
const KEY_LENGTH = 16;

export function positionKey(position: Position): string {
  return hash("sha256", JSON.stringify(position), "base64url").slice(0, KEY_LENGTH);
}
