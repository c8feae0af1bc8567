// Lists what is left to translate. A new language starts as a file that holds `{}`.
import { faultsOfLanguage, readLanguages, scanSite } from "./site-texts.ts";

const { texts, faults } = scanSite();
for (const [tag, translations] of readLanguages())
  faults.push(...faultsOfLanguage(texts, translations).map((fault) => `${tag} ${fault}`));
console.log(faults.join("\n") || `Every language has all ${texts.size} texts.`);
process.exitCode = faults.length > 0 ? 1 : 0;
