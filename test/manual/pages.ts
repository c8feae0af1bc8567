import { readFileSync } from "node:fs";

/** A page's blocks of code in one language. */
export function blocksOf(page: string, language: string) {
  const text = readFileSync(`docs/${page}.md`, "utf8");
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "gms"))].map(([, code]) => code);
}
