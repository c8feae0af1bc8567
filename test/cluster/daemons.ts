import { execFileSync, spawn } from "node:child_process";
import type { ChildProcess, SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { chownSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import pg from "pg";
import { freePort } from "../harness/process.ts";
import { until } from "../harness/wait.ts";

/** Debian keeps Postgres's programs, and for most users nginx, off the path. */
const PATH = [process.env.PATH, ...globSync("/usr/lib/postgresql/*/bin"), "/usr/sbin"].join(delimiter);

interface Program {
  command: string[];
  port: number;
  folder: string;
  /** The signal that ends it and its children at once. */
  crashSignal: NodeJS.Signals;
  options?: SpawnOptions;
  isReady?(): Promise<boolean>;
}

/** A server of the test's own, on a loopback port and in a temporary folder. */
export class Daemon {
  readonly url: string;
  readonly #program: Program;
  #child!: ChildProcess;
  #exited: Promise<unknown> = Promise.resolve();

  constructor(url: string, program: Program) {
    this.url = url;
    this.#program = program;
  }

  get folder() {
    return this.#program.folder;
  }

  async start() {
    const { command, port, folder, options, isReady = () => accepts(port) } = this.#program;
    const [name, ...args] = command;
    const child = spawn(name, args, { cwd: folder, env: { PATH }, ...options });
    this.#child = child;
    await once(child, "spawn");
    this.#exited = once(child, "exit");
    let output = "";
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (chunk) => (output = (output + chunk).slice(-2000)));
    await until(() => {
      if (child.exitCode !== null) throw new Error(`${name} exited:\n${output}`);
      return isReady();
    }, 60_000);
    return this;
  }

  signal(signal: NodeJS.Signals) {
    this.#child.kill(signal);
  }

  async stop(signal = this.#program.crashSignal) {
    this.signal(signal);
    await this.#exited;
  }

  async remove() {
    await this.stop();
    rmSync(this.#program.folder, { recursive: true, force: true });
  }
}

function accepts(port: number) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}

function newFolder() {
  return mkdtempSync(join(tmpdir(), "fairdeal-daemon-"));
}

/** Postgres and PgBouncer refuse to run as root. */
function unprivileged(folder: string) {
  if (process.getuid() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "postgres"])));
  chownSync(folder, uid, gid);
  return { uid, gid };
}

/** Writes `server.crt`, which is self-signed and for 127.0.0.1, and `server.key`. */
function makeCertificate(folder: string, options: SpawnOptions = {}) {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test";
  const files = "-addext subjectAltName=IP:127.0.0.1 -keyout server.key -out server.crt";
  execFileSync("openssl", `${request} ${files}`.split(" "), { cwd: folder, stdio: "pipe", ...options });
}

export async function startPostgres({ tls = false, standbyOf }: { tls?: boolean; standbyOf?: Daemon } = {}) {
  const [folder, port] = [newFolder(), await freePort()];
  const options = unprivileged(folder);
  const [program, ...args] = standbyOf
    ? ["pg_basebackup", "-d", standbyOf.url, "--write-recovery-conf", "--checkpoint=fast"]
    : ["initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8"];
  execFileSync(program, [...args, "-D", ".", "--no-sync"], {
    cwd: folder,
    env: { PATH },
    stdio: "pipe",
    ...options,
  });
  if (tls) makeCertificate(folder, options);
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  return new Daemon(url, {
    command: ["postgres", "-D", folder, "-h", "127.0.0.1", "-p", String(port), "-k", folder, `--ssl=${tls}`],
    port,
    folder,
    crashSignal: "SIGQUIT",
    options,
    async isReady() {
      const client = new pg.Client(url);
      return client.connect().then(
        () => client.end().then(() => true),
        () => false,
      );
    },
  }).start();
}

export async function startRedis() {
  const [folder, port] = [newFolder(), await freePort()];
  const command = ["redis-server", "--bind", "127.0.0.1", "--port", String(port), "--save", ""];
  return new Daemon(`redis://127.0.0.1:${port}`, { command, port, folder, crashSignal: "SIGKILL" }).start();
}

export async function startTlsRedis() {
  const [folder, port] = [newFolder(), await freePort()];
  makeCertificate(folder);
  const tls = `--tls-port ${port} --tls-cert-file server.crt --tls-key-file server.key --tls-auth-clients no`;
  const command = ["redis-server", "--bind", "127.0.0.1", "--port", "0", "--save", "", ...tls.split(" ")];
  return new Daemon(`rediss://127.0.0.1:${port}`, { command, port, folder, crashSignal: "SIGKILL" }).start();
}

/** With PgBouncer's own defaults, but for the mode. */
export async function startPgBouncer(postgres: Daemon, mode: "session" | "transaction") {
  const [folder, port] = [newFolder(), await freePort()];
  const configuration = `[databases]
* = host=127.0.0.1 port=${new URL(postgres.url).port} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = ${mode}
`;
  writeFileSync(join(folder, "pgbouncer.ini"), configuration);
  return new Daemon(`postgres://postgres@127.0.0.1:${port}/postgres`, {
    command: ["pgbouncer", "pgbouncer.ini"],
    port,
    folder,
    crashSignal: "SIGKILL",
    options: unprivileged(folder),
  }).start();
}

/** The shipped configuration, with only its addresses changed and its files kept in a temporary folder. */
export async function startNginx(nodePorts: readonly number[]) {
  const [folder, port] = [newFolder(), await freePort()];
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  );
  const configuration = readFileSync(new URL("../../deploy/nginx.conf", import.meta.url), "utf8")
    .replaceAll(/node(\d):2567/g, (_, number) => `127.0.0.1:${nodePorts[number - 1]}`)
    .replace("listen 80", `listen 127.0.0.1:${port}`)
    .replace("http {", `http { ${temporary.join(" ")}`);
  writeFileSync(join(folder, "nginx.conf"), configuration);
  const user = process.getuid() === 0 ? "user root;" : "";
  const directives = `daemon off; pid nginx.pid; error_log stderr; ${user}`;
  const command = ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr", "-g", directives];
  return new Daemon(`http://127.0.0.1:${port}`, { command, port, folder, crashSignal: "SIGTERM" }).start();
}
