import { isIPv4 } from "node:net";
import ipaddr from "ipaddr.js";

/** A home or a phone is commonly given a whole /56, so all of it counts as one address. */
const IPV6_PREFIX_BYTES = 7;

/** What per-address limits count by: an IPv4 address, or an IPv6 network. */
export function addressKey(ip: string | undefined): string {
  // Parsing would cost as much as judging an action, so the usual forms are spared it.
  const plain = ip?.replace(/^::ffff:/, "") ?? "";
  if (isIPv4(plain)) return plain;
  if (ip === undefined || !ipaddr.isValid(ip)) return "unknown";
  const address = ipaddr.process(ip);
  if (address.kind() === "ipv4") return address.toString();
  return `${Buffer.from(address.toByteArray()).toString("hex", 0, IPV6_PREFIX_BYTES)}/56`;
}
