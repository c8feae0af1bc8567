import "./polyfills.ts";
import "./design/design.css";
import { render } from "preact";
import { loadLanguage } from "./language/choice.ts";

// The language comes first, because modules keep texts in their constants.
void loadLanguage().then(async () => {
  const { App } = await import("./shell/app.tsx");
  render(<App />, document.getElementById("app")!);
});
