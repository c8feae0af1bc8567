import { readdirSync } from "node:fs";
import { join } from "node:path";
import { defaultClientConditions, defineConfig } from "vite";
import { OLDEST_BROWSERS } from "./oldest-browsers.ts";

const root = import.meta.dirname;
const pages = readdirSync(root).filter((file) => file.endsWith(".html"));

export default defineConfig({
  root,
  // Relative URLs let the server be mounted under any path.
  base: "./",
  resolve: { conditions: ["fairdeal-source", ...defaultClientConditions] },
  build: {
    target: Object.entries(OLDEST_BROWSERS).map(([browser, version]) => `${browser}${version}`),
    outDir: "../dist/web",
    emptyOutDir: true,
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    rolldownOptions: { input: pages.map((page) => join(root, page)) },
  },
});
