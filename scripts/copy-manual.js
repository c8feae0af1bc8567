// The SDK's package carries the manual and the examples, which npm cannot pack from outside its folder.
import { cpSync } from "node:fs";

for (const folder of ["docs", "examples"]) {
  cpSync(new URL(`../${folder}`, import.meta.url), new URL(`../client-sdk/dist/${folder}`, import.meta.url), {
    recursive: true,
    filter: (file) => !file.endsWith(".png"),
  });
}
