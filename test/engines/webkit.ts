import { freePort } from "../harness/process.ts";
import { until } from "../harness/wait.ts";
import type { Enclosure, Engine } from "./engine.ts";

/** WebKitGTK's browser on a virtual screen, through its WebDriver. */
export async function startWebKit({ proxyPort, launch }: Enclosure): Promise<Engine> {
  const port = await freePort();
  const screen = ["--auto-servernum", "--server-args=-screen 0 1600x1200x24 -nolisten tcp"];
  await launch("xvfb-run", [...screen, "WebKitWebDriver", `--port=${port}`, "--host=127.0.0.1"], {
    // There is no graphics card, and no desktop to talk to.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    NO_AT_BRIDGE: "1",
  });
  await until(() => fetch(`http://127.0.0.1:${port}/status`).catch(() => null), 90_000);

  async function post(path: string, body: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  const deadEnd = `127.0.0.1:${proxyPort}`;
  const proxy = { proxyType: "manual", httpProxy: deadEnd, sslProxy: deadEnd, noProxy: ["127.0.0.1"] };
  const { sessionId } = await post("/session", { capabilities: { alwaysMatch: { proxy } } });
  const send = (command: string, body: object) => post(`/session/${sessionId}/${command}`, body);
  const evaluate = (expression: string) => send("execute/sync", { script: `return ${expression}`, args: [] });
  const toolbar = await evaluate("outerHeight - innerHeight");
  return {
    evaluate,
    goto: (url) => send("url", { url }),
    perform: (source) => send("actions", { actions: [source] }),
    resize: (width, height) => send("window/rect", { width, height: height + toolbar }),
  };
}
