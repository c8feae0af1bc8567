export default {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  // These need servers or a registry: see jest.system.config.js.
  testPathIgnorePatterns: ["/test/(cluster|faults|package)/"],
  extensionsToTreatAsEsm: [".ts"],
  transform: {
    "\\.ts$": ["@swc/jest", { jsc: { parser: { syntax: "typescript" }, target: "es2023" } }],
  },
  // Tests run the SDK's sources, so they need no build.
  testEnvironmentOptions: { customExportConditions: ["fairdeal-source", "node"] },
  // A hang guard, not a measurement: timings belong to the benchmarks.
  testTimeout: 120_000,
};
