import { availableParallelism } from "node:os";

export default {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  // These need servers, browsers or a registry: see jest.system.config.js.
  testPathIgnorePatterns: ["/test/(browser|cluster|engines|faults|package)/"],
  extensionsToTreatAsEsm: [".ts"],
  transform: {
    "\\.ts$": ["@swc/jest", { jsc: { parser: { syntax: "typescript" }, target: "es2023" } }],
  },
  // Tests run the SDK's sources, so they need no build.
  testEnvironmentOptions: { customExportConditions: ["fairdeal-source", "node"] },
  // Most tests wait on sockets and timers, so even two cores keep several files going.
  maxWorkers: Math.max(3, availableParallelism() - 1),
  globalSetup: "./test/harness/run-setup.js",
  testSequencer: "./test/harness/sequencer.js",
  // A hang guard, not a measurement: timings belong to the benchmarks.
  testTimeout: 120_000,
};
