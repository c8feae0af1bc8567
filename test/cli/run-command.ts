import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";

const MAIN = resolve("server/cli/main.ts");

/** Runs `fairdeal` in a fresh folder that holds the given files. Text and bytes are written as they are, the rest as JSON. `written` is the folder afterwards. */
export function runWithFiles(args: string[], files: Record<string, unknown> = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "fairdeal-cli-"));
  try {
    for (const [name, content] of Object.entries(files)) {
      const raw = typeof content === "string" || Buffer.isBuffer(content);
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), raw ? content : JSON.stringify(content));
    }
    const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, ...args], {
      cwd,
      encoding: "utf8",
    });
    const paths = readdirSync(cwd, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    const written = Object.fromEntries(
      paths.map((path) => [relative(cwd, path), readFileSync(path, "utf8")]),
    );
    return { status, lines: stdout.split("\n").slice(0, -1), stderr, written };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
