import { isIP } from "node:net";
import type { ErrorRequestHandler, Request, RequestHandler } from "express";
import ipaddr from "ipaddr.js";
import type { Core } from "../core.ts";
import { addressKey } from "./address.ts";
import { ApiError } from "./api-error.ts";

type Needs = Pick<Core, "settings" | "warnings">;

/** Where a proxy usually stands, and a visitor from the internet cannot. */
const INTERNAL_RANGES = ["loopback", "private", "uniqueLocal", "linkLocal", "carrierGradeNat"];

/** Some gateways, such as Azure's, write `IP:port`, which Express would neither trust nor count as an address. */
function withoutPort(hop: string): string {
  return isIP(hop) ? hop : hop.replace(/:\d+$/, "").replace(/^\[(.*)\]$/, "$1");
}

function hopsOf(request: Request): string[] {
  const hops = request.get("x-forwarded-for")?.split(",") ?? [];
  return hops.map((hop) => withoutPort(hop.trim())).filter(Boolean);
}

/** Whether the address that the request counts as claims to speak for another, and is not believed. */
function isRelayed(request: Request): boolean {
  return hopsOf(request).length > request.ips.length;
}

function isInternal({ ip = "" }: Request): boolean {
  return ipaddr.isValid(ip) && INTERNAL_RANGES.includes(ipaddr.process(ip).range());
}

function warn({ settings, warnings }: Needs, request: Request, finding: string): void {
  if (!settings.addressLimits) return;
  warnings.raise({
    code: "proxy.untrusted",
    message:
      `Requests from ${addressKey(request.ip)} ${finding}. If that is your proxy, all visitors share its limits: ` +
      "have it send X-Forwarded-For, and set FAIRDEAL_TRUST_PROXY to the number of proxies in front of this server.",
  });
}

/** Puts `X-Forwarded-For` in the form that Express reads, and warns at the first sign of an untrusted proxy. */
export function readForwarding(needs: Needs): RequestHandler {
  return (request, _response, next) => {
    const hops = hopsOf(request);
    if (hops.length === 0) return next();
    request.headers["x-forwarded-for"] = hops.join(", ");
    if (isRelayed(request) && isInternal(request)) warn(needs, request, "are forwarded for other addresses");
    next();
  };
}

/** Either sign alone is too weak to warn on, until visitors are turned away. Only those have no token. */
export function explainSharedLimits(needs: Needs): ErrorRequestHandler {
  return (error: unknown, request, _response, next) => {
    const isTurnedAway =
      error instanceof ApiError && error.code === "rate.limited" && !request.headers.authorization;
    if (isTurnedAway && (isRelayed(request) || isInternal(request)))
      warn(needs, request, "have used up the limit for one address");
    next(error);
  };
}
