// Preloaded into a server: gives Colyseus an ioredis of its own, as npm does in an app that has another version.
import { createRequire, registerHooks } from "node:module";
import { pathToFileURL } from "node:url";

const { IOREDIS_COPY, DECOY_PORT } = process.env;
const require = createRequire(import.meta.url);
// A client that is given no address then dials the test's decoy, and never a Redis that is not the test's.
for (const copy of ["ioredis", IOREDIS_COPY])
  Object.assign(require(copy).Redis.defaultOptions, { host: "127.0.0.1", port: Number(DECOY_PORT) });

registerHooks({
  resolve: (specifier, context, next) =>
    specifier === "ioredis" && context.parentURL.includes("/@colyseus/")
      ? next(pathToFileURL(require.resolve(IOREDIS_COPY)).href, context)
      : next(specifier, context),
});
