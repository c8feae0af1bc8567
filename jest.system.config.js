import base from "./jest.config.js";

/** The tests that start Postgres, Redis, nginx or a browser, or install packages. */
export default {
  ...base,
  testPathIgnorePatterns: [],
  testMatch: ["**/test/(browser|cluster|engines|faults|package)/**/*.test.ts"],
  maxWorkers: 1,
};
