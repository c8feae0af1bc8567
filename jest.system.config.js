import base from "./jest.config.js";

/** The tests that start Postgres, Redis, nginx, Firefox and WebKit, or install packages. */
export default {
  ...base,
  testPathIgnorePatterns: [],
  testMatch: ["**/test/(cluster|engines|faults|package)/**/*.test.ts"],
  maxWorkers: 1,
};
