import { addressOf, StartupError } from "../settings.ts";
import type { Settings } from "../settings.ts";

/** What an operator can do about an error, by its code and message. The first match counts. */
type Remedies = readonly (readonly [symptom: RegExp, remedy: string])[];

const NETWORK: Remedies = [
  [/ERR_TLS_CERT_ALTNAME_INVALID/, "use the host name that its certificate is for"],
  [/CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/, "renew its certificate, or correct this machine's clock"],
  [/ENOTFOUND|EAI_AGAIN/, "check the host's name"],
];
const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_UNTRUSTED/;

const POSTGRES: Remedies = [
  ...NETWORK,
  [UNTRUSTED, "add sslrootcert=FILE to the URL, with the certificate of the authority that signed its own"],
  [/does not support SSL/, "turn TLS on there, or take sslmode out of the URL"],
  [/no encryption|SSL (is )?required|SSL off/i, "add sslmode=verify-full to the URL"],
  [/^E\w+ .*, open '|^ERR_OSSL/, "check the files that sslrootcert, sslcert and sslkey name"],
  [/pg_hba/, "allow this user and machine in its pg_hba.conf"],
  [/^28|password|authentication/, "check the user and the password"],
  [/^3D000|no such database/, "create that database, or correct its name"],
  [/^(42501|3F000)/, "make this user the owner of the database"],
  [/^42/, "give Fairdeal a database of its own"],
  [/^25006/, "use the primary, and check that it accepts writes"],
  [/^53100/, "free some space on its disk"],
  [/^53300|no more connections|^Query read timeout/, "allow 11 connections for each node"],
  [/^a pooler/, "put the pooler in session mode, or connect directly"],
  [/./, "check that it is running, and that this machine can reach it there"],
];

const REDIS: Remedies = [
  ...NETWORK,
  [UNTRUSTED, "set NODE_EXTRA_CA_CERTS to the certificate of the authority that signed its own"],
  [/WRONGPASS|NOAUTH/, "check the user and the password"],
  [/NOPERM|unknown command/, "let this user PUBLISH and SUBSCRIBE on the channels fairdeal:*"],
  [/READONLY/, "use the primary"],
  [/./, "check that it is running there, and that the URL begins with rediss:// if and only if it has TLS"],
];

const FOLDER: Remedies = [
  [/ENOSPC|EDQUOT|SQLITE_FULL/, "free some space on its disk"],
  [/SQLITE_IOERR/, "check that its disk is local and has free space"],
  [/SQLITE_(NOTADB|CORRUPT)/, "restore a backup into an empty folder"],
  [/SQLITE_(BUSY|LOCKED)/, "stop the other program that is writing to it"],
  [/SQLITE_ERROR/, "give Fairdeal a folder of its own"],
  [/./, "name a folder that this user may write to, with --data or FAIRDEAL_DATA"],
];

function cannotUse(subject: string, error: unknown, remedies: Remedies): StartupError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  const [, remedy] =
    remedies.find(([symptom]) => symptom.test(`${code} ${message}`.trim())) ?? remedies.at(-1)!;
  const cause = (message || code).split("\n")[0]!.replace(/\.$/, "");
  return new StartupError(`${subject} (${cause}); ${remedy}.`);
}

/** Says in one sentence why the database cannot be used and what to do, without the URL's password. */
export function cannotUseDatabase(
  { databaseUrl, data }: Pick<Settings, "databaseUrl" | "data">,
  error: unknown,
): StartupError {
  if (databaseUrl === undefined) return cannotUse(`Cannot use the data folder ${data}`, error, FOLDER);
  const address = addressOf(databaseUrl) || "its default address";
  return cannotUse(`DATABASE_URL: cannot use the Postgres at ${address}`, error, POSTGRES);
}

export function cannotUseRedis(url: string, error: unknown): StartupError {
  return cannotUse(`REDIS_URL: cannot use the Redis at ${addressOf(url)}`, error, REDIS);
}
