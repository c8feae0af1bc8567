import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Sets up what the test files of one run share. */
export default function setUpRun({ rootDir }) {
  const folder = (process.env.TEST_RUN_FOLDER = mkdtempSync(join(tmpdir(), "fairdeal-run-")));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  // Every solver thread and server process would otherwise strip and compile the same sources again.
  process.env.NODE_COMPILE_CACHE ??= join(rootDir, "node_modules/.cache/compiled");
}
