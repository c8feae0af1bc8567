import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import compression from "compression";
import express from "express";
import type { Response, Router } from "express";
import helmet from "helmet";
import type { Core } from "../core.ts";
import { StartupError, variableFor } from "../settings.ts";

/** `dist/web`, as seen from `server/platform/http` or from `dist/server/platform/http`. */
const BUILT_IN_SITE = fileURLToPath(
  new URL(import.meta.url.endsWith(".ts") ? "../../../dist/web" : "../../../web", import.meta.url),
);

/** The site at `/`, the operator console at `/admin`, and a studio's tables for both at `/tables`. */
export function siteRouter({ settings }: Pick<Core, "settings">, builtIn = BUILT_IN_SITE): Router {
  const router = express.Router({ strict: true });
  if (settings.site === false) return router;
  const folder = settings.site === true ? builtIn : settings.site;
  // With a public address, a seat may be on another node, whose address this one does not know.
  const sockets = settings.publicAddress === undefined ? [] : ["ws:", "wss:"];
  router.use(
    helmet({
      contentSecurityPolicy: {
        useDefaults: false,
        directives: {
          defaultSrc: ["'none'"],
          scriptSrc: ["'self'"],
          styleSrc: ["'self'"],
          imgSrc: ["'self'"],
          fontSrc: ["'self'"],
          connectSrc: ["'self'", ...sockets],
          baseUri: ["'none'"],
          formAction: ["'self'"],
          frameAncestors: ["'self'"],
        },
      },
      // These need HTTPS, which is the proxy's business: a LAN address has none.
      strictTransportSecurity: false,
      crossOriginOpenerPolicy: false,
      originAgentCluster: false,
    }),
  );
  // The page's URLs are relative, so it works only without the slash.
  router.get("/admin/", (_request, response) => response.redirect("../admin"));
  router.use(compression(), express.static(folder, { extensions: ["html"], setHeaders }));
  // A studio's own site takes the place of the players' pages, and leaves it the console.
  if (folder !== builtIn)
    router.get(["/admin", "/assets/*file"], express.static(builtIn, { extensions: ["html"], setHeaders }));
  if (settings.tables !== undefined) {
    if (!statSync(settings.tables, { throwIfNoEntry: false })?.isDirectory())
      throw new StartupError(`${variableFor("tables")}: ${settings.tables} is not a folder.`);
    router.use(
      "/tables",
      express.static(settings.tables, {
        index: false,
        setHeaders: (response) => response.setHeader("Cache-Control", "no-cache"),
      }),
    );
  }
  router.get(["/", "/admin"], ({ path }, response) => {
    const cause =
      path === "/" && folder !== builtIn
        ? `The folder that ${variableFor("site")} names has no index.html.`
        : "The site has not been built. Run `npm run build`.";
    response.status(404).type("text").send(`${cause}\n`);
  });
  return router;
}

/** An asset's name holds its hash, so it never changes. A page names the current assets, so it is checked. */
function setHeaders(response: Response, file: string): void {
  const hashed = basename(dirname(file)) === "assets";
  response.setHeader("Cache-Control", hashed ? "public, max-age=31536000, immutable" : "no-cache");
}
