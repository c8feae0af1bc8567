import base from "./jest.config.js";

/** The tests that start Postgres, Redis and nginx, or install packages. */
export default {
  ...base,
  testPathIgnorePatterns: [],
  testMatch: ["**/test/(cluster|faults|package)/**/*.test.ts"],
  maxWorkers: 1,
};
