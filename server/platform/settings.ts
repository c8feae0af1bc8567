import { fileURLToPath } from "node:url";
import { getHeapStatistics } from "node:v8";
import * as z from "zod";

const HOURS_IN_A_YEAR = 365 * 24;

/** Twice what a session with a socket takes, which leaves room for long games and for the collector. */
const HEAP_BYTES_PER_SESSION = 50_000;

/** As many as one event loop serves, or as a smaller heap holds. */
function defaultMaxSessions(): number {
  const fitting = Math.floor(getHeapStatistics().heap_size_limit / HEAP_BYTES_PER_SESSION);
  return Math.min(40_000, Math.max(10_000, fitting));
}

const trimmed = (value: unknown): unknown => (typeof value === "string" ? value.trim() : value);
const onOff = z.union([z.boolean(), z.stringbool()], { error: 'expected "on" or "off"' });
const count = z.coerce.number().int().positive();
const list = z.preprocess(
  (value) => (typeof value === "string" ? value.split(",").map(trimmed) : value),
  z.array(z.string().min(1)),
);
const proxy = z
  .union(
    [z.string().regex(/^(\d+|loopback|linklocal|uniquelocal)$/), z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()],
    { error: "expected the number of proxies, or their addresses" },
  )
  .refine((entry) => !entry.endsWith("/0"), "a network of /0 trusts anyone; give the number of proxies");
/** Not `URL.origin`, which is "null" for an app's own scheme. */
const origin = z
  .url({ hostname: /./, error: "expected origins such as https://game.example or capacitor://localhost" })
  .transform((text) => new URL(text))
  .transform(({ protocol, host }) => `${protocol}//${host}`.toLowerCase());
const ENCODE_THE_PASSWORD = "with any / ? # or @ in the password percent-encoded";
const databaseUrl = z
  .string()
  .trim()
  .refine(
    (url) => /^postgres(ql)?:\/\//i.test(url) && addressOf(url) !== null,
    `expected postgres://user:password@host/database, ${ENCODE_THE_PASSWORD}`,
  );
/** Without a host, or with its scheme in capitals, the client would choose an address or drop TLS by itself. */
const redisUrl = z
  .string()
  .trim()
  .refine(
    (url) => /^rediss?:\/\//i.test(url) && addressOf(url),
    `expected redis://user:password@host, ${ENCODE_THE_PASSWORD}`,
  )
  .transform((url) => url.replace(/^\w+/, (scheme) => scheme.toLowerCase()));
const timeZone = z.string().refine((name) => {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}, "expected a time zone such as Europe/Paris");

/** The host or socket that a store's URL names, which is safe to show; or null if the URL is malformed. */
export function addressOf(storeUrl: string): string | null {
  // A socket's URL may have a user and no host, which the URL standard does not allow.
  const url = URL.parse(storeUrl) ?? URL.parse(storeUrl.replace(/\/\/[^/]*@\//, "///"));
  // An @ after the host means that a password has ended the host early, and part of it stands there.
  if (url === null || [url.pathname, url.hash, ...url.searchParams.keys()].join("").includes("@"))
    return null;
  return url.searchParams.get("host") ?? url.searchParams.get("path") ?? url.host;
}

const fields = z.strictObject({
  port: z.coerce.number().int().min(0).max(65_535).default(2567),
  host: z.string().optional(),
  data: z.string().default("data"),
  databaseUrl: databaseUrl.optional(),
  redisUrl: redisUrl.optional(),
  publicAddress: z
    .string()
    .regex(
      /^([\w.-]+|\[[\da-f:]+\])(:\d+)?(\/[\w.~-]+)*$/i,
      "expected a host and any path, without a scheme, such as play.example.com/node1",
    )
    .optional(),
  trustProxy: list.pipe(z.array(proxy)).default([]),
  origins: list.pipe(z.array(origin)).optional(),
  addressLimits: onOff.default(true),
  autoHold: onOff.default(true),
  maxSessions: count.default(defaultMaxSessions),
  logLevel: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["debug", "info", "warn", "error", "silent"]))
    .default("info"),
  operatorKey: z
    .string()
    .min(24)
    .regex(/^[!-~]+$/, "expected ASCII letters, digits and punctuation, without spaces")
    .optional(),
  issuer: z.string().optional(),
  guests: onOff.default(true),
  jwksUrl: list.pipe(z.array(z.url({ protocol: /^https?$/ })).min(1)).optional(),
  jwtIssuer: list.pipe(z.array(z.string()).min(1)).optional(),
  jwtAudience: list.pipe(z.array(z.string()).min(1)).optional(),
  jwtNameClaim: z.string().optional(),
  jwtNameFinal: onOff.default(false),
  jwtSegmentClaim: z.string().optional(),
  site: z.union([onOff, z.string()], { error: 'expected a folder or "off"' }).default(true),
  tables: z
    .union([z.string(), z.instanceof(URL).transform((url) => fileURLToPath(url))], {
      error: "expected a folder",
    })
    .optional(),
  levels: z.string().optional(),
  catalogue: z
    .union(
      [
        z.string(),
        z.instanceof(URL).transform((url) => fileURLToPath(url)),
        z.record(z.string(), z.unknown()),
      ],
      {
        error: "expected a file's path or a document",
      },
    )
    .optional(),
  workers: count.optional(),
  poolSize: count.optional(),
  timeZone: timeZone.default("UTC"),
  dailySchedule: z.string().default("0 0 * * *"),
  dailyEstablished: onOff.default(false),
  dailyClaim: z.string().optional(),
  weeklySchedule: z.string().default("0 0 * * 1"),
  seasonSchedule: z.string().default("0 0 1 1,4,7,10 *"),
  tournamentReviewHours: z.coerce.number().min(0).max(HOURS_IN_A_YEAR).default(24),
  practiceDays: count.default(30),
  guestDays: count.default(90),
});

const settingsSchema = fields.superRefine((settings, context) => {
  const need = (key: keyof typeof settings, message: string): void => {
    if (settings[key] === undefined) context.addIssue({ code: "custom", path: [key], message });
  };
  if (settings.redisUrl) need("databaseUrl", "needed beside REDIS_URL, because nodes cannot share SQLite");
  if (settings.jwksUrl ?? settings.jwtIssuer ?? settings.jwtAudience) {
    for (const key of ["jwksUrl", "jwtIssuer", "jwtAudience"] as const) {
      need(key, "a studio's tokens are checked against a JWKS, an issuer and an audience together");
    }
  }
  const { jwksUrl: urls = [], jwtIssuer: issuers = [] } = settings;
  if (urls.length > 1 && urls.length !== issuers.length) {
    const message = "expected one URL for all issuers, or one for each, in their order";
    context.addIssue({ code: "custom", path: ["jwksUrl"], message });
  }
  if (settings.jwtNameFinal) need("jwtNameClaim", "needed when the studio's names are final");
  if (settings.dailyClaim) need("jwksUrl", "needed when the daily asks for a claim, or nobody could play it");
  if (!settings.guests) need("jwksUrl", "needed when guests are off, or nobody could sign in");
});

export type Settings = z.output<typeof settingsSchema>;
type OneOrMore = "jwksUrl" | "jwtIssuer" | "jwtAudience";
export type SettingsInput = Partial<
  Omit<Settings, OneOrMore | "catalogue" | "tables"> & {
    catalogue: string | URL | object | undefined;
    tables: string | URL | undefined;
  } & Record<OneOrMore, string | string[] | undefined>
>;

/** A reason not to start that the operator can put right. It is shown without a stack. */
export class StartupError extends Error {}

const UNPREFIXED = new Set(["port", "databaseUrl", "redisUrl"]);

export function variableFor(key: string): string {
  return `${UNPREFIXED.has(key) ? "" : "FAIRDEAL_"}${key.replace(/[A-Z]/g, "_$&").toUpperCase()}`;
}

export const SETTING_KEYS: readonly string[] = Object.keys(fields.shape);

export function parseSettings(input: Readonly<Record<string, unknown>>): Settings {
  const parsed = settingsSchema.safeParse(input);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path: [key], message }) =>
    key === undefined ? message : `${variableFor(String(key))}: ${message}`,
  );
  throw new StartupError(`Invalid settings:\n  ${faults.join("\n  ")}`);
}

/** Kubernetes gives every pod such variables for each Service, such as `fairdeal` or `fairdeal-redis`. */
const SERVICE_LINK = /^\w+_(SERVICE_(HOST|PORT\w*)=|PORT_\d+_(TCP|UDP|SCTP)\w*=|PORT=(tcp|udp|sctp):)/;

/** The command reads it, and passes the games themselves to `createServer`. */
export const OWN_GAMES_VARIABLE = "FAIRDEAL_OWN_GAMES";

/** The settings that an environment names. A mistyped name is an error, since it would otherwise do nothing. */
export function readEnvironment(environment: NodeJS.ProcessEnv): Record<string, string> {
  const keys = new Map(SETTING_KEYS.map((key) => [variableFor(key), key]));
  const input: Record<string, string> = {};
  for (const [variable, value] of Object.entries(environment)) {
    const key = keys.get(variable);
    if (variable === OWN_GAMES_VARIABLE) continue;
    if (key === undefined && variable.startsWith("FAIRDEAL_") && !SERVICE_LINK.test(`${variable}=${value}`)) {
      throw new StartupError(
        `${variable} is not a setting. The settings are ${[...keys.keys()].join(", ")}.`,
      );
    }
    if (key !== undefined && value?.trim()) input[key] = value.trim();
  }
  return input;
}
