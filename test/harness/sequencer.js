import Sequencer from "@jest/test-sequencer";

/** The example plays at a person's pace, for about a minute. */
const SLOWEST_FIRST = ["/test/examples.test.ts", "/test/games/conformance.test.ts"];

/** With no earlier run's times, Jest starts the largest files first, and a slow small one then runs on alone. */
export default class extends Sequencer {
  sort(tests) {
    const rank = ({ path }) => [...SLOWEST_FIRST, ""].findIndex((part) => path.includes(part));
    return super.sort(tests).sort((a, b) => rank(a) - rank(b));
  }
}
