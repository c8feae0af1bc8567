// Runs the conformance kit on Golf: node check.ts
import { test } from "node:test";
import { conformanceChecks } from "fairdeal/conformance";
import { defaultSolver } from "fairdeal/solvers";
import { game } from "./game.ts";
import { probe } from "./probe.ts";

for (const { name, run } of conformanceChecks({ game, probe, solver: defaultSolver(game) })) test(name, run);
