import type { Point } from "../browser/player.ts";
import { until } from "../harness/wait.ts";
import type { Engine } from "./engine.ts";

const [DOWN, UP] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
const moveTo = ({ x, y }: Point) => ({
  type: "pointerMove",
  x: Math.round(x),
  y: Math.round(y),
  duration: 0,
});

/** Someone at an engine's mouse and keyboard. Whatever they look for, they wait for. */
export class Visitor {
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Runs a function in the page. */
  async run(inPage: (...args) => unknown, ...args: unknown[]) {
    return JSON.parse(
      await this.#engine.evaluate(`JSON.stringify((${inPage})(...${JSON.stringify(args)}) ?? null)`),
    );
  }

  /** Loads the page afresh, even where only the fragment differs. */
  async open(url: string) {
    await this.leave();
    await this.#engine.goto(url);
  }

  leave() {
    return this.#engine.goto("about:blank");
  }

  async resize(width: number, height: number) {
    await this.#engine.resize(width, height);
    await this.waitFor((wanted) => innerWidth === wanted, width);
  }

  /** Waits for a function to give something truthy in the page, and otherwise says what the page shows. */
  waitFor(inPage: (...args) => unknown, ...args: unknown[]) {
    return until(() => this.run(inPage, ...args)).catch(async (cause) => {
      const shown = await this.run(() => document.body.innerText);
      throw new Error(`Still waiting for ${inPage} of ${args.join(", ")}. The page shows:\n${shown}`, {
        cause,
      });
    });
  }

  sees(text: string) {
    return this.waitFor((wanted) => document.body.textContent.includes(wanted), text);
  }

  /** The middle of the first element that matches and has this text or label, once it can be clicked there. */
  find(selector: string, name = ""): Promise<Point> {
    const look = (selector, name) => {
      const found = [...document.querySelectorAll(selector)].find((each) =>
        (each.getAttribute("aria-label") ?? each.textContent).trim().startsWith(name),
      );
      if (!found) return null;
      found.scrollIntoView({ block: "center" });
      const { x, y, width, height } = found.getBoundingClientRect();
      const middle = { x: x + width / 2, y: y + height / 2 };
      return found.contains(document.elementFromPoint(middle.x, middle.y)) ? middle : null;
    };
    return this.waitFor(look, selector, name);
  }

  target(id: string | number) {
    return this.find(`[data-target="${id}"]:not([aria-disabled=true])`);
  }

  async press(name: string, within = "") {
    await this.click(await this.find(`${within} :is(a, button)`, name));
  }

  click(point: Point) {
    return this.#mouse([moveTo(point), DOWN, UP]);
  }

  drag(from: Point, to: Point) {
    return this.#mouse([moveTo(from), DOWN, moveTo({ x: from.x, y: from.y + 12 }), moveTo(to), UP]);
  }

  type(text: string) {
    const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    return this.#engine.perform({ type: "key", id: "keyboard", actions });
  }

  #mouse(actions: object[]) {
    return this.#engine.perform({
      type: "pointer",
      id: "mouse",
      parameters: { pointerType: "mouse" },
      actions,
    });
  }
}
