import { readdirSync } from "node:fs";
import { join } from "node:path";
import { defaultClientConditions, defineConfig } from "vite";
import type { HtmlTagDescriptor, Plugin } from "vite";
import { OLDEST_BROWSERS } from "./oldest-browsers.ts";

const root = import.meta.dirname;
const pages = readdirSync(root).filter((file) => file.endsWith(".html"));

/** The site's code runs only once its language is there, and can be fetched meanwhile. */
const preloadSite: Plugin = {
  name: "preload-site",
  transformIndexHtml(_html, { path, bundle = {} }) {
    const site = Object.values(bundle).find(
      (file) => file.type === "chunk" && file.facadeModuleId?.endsWith("/shell/app.tsx"),
    );
    if (path !== "/index.html" || site?.type !== "chunk") return [];
    const link = (file: string, attrs: object): HtmlTagDescriptor => ({
      tag: "link",
      attrs: { ...attrs, href: `./${file}`, crossorigin: true },
      injectTo: "head",
    });
    const chunks = [site.fileName, ...site.imports];
    const styles = chunks.flatMap((file) => [...(bundle[file]!.viteMetadata?.importedCss ?? [])]);
    return [
      ...chunks.map((file) => link(file, { rel: "modulepreload" })),
      ...styles.map((file) => link(file, { rel: "preload", as: "style" })),
    ];
  },
};

export default defineConfig({
  root,
  // Relative URLs let the server be mounted under any path.
  base: "./",
  plugins: [preloadSite],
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
