#!/usr/bin/env node
import { Command } from "commander";
import { ApiError } from "../platform/http/api-error.ts";
import { StartupError } from "../platform/settings.ts";
import { catalogueCommand } from "./catalogue.ts";
import { checkCommand } from "./check.ts";
import { dataCommands } from "./data.ts";
import { generateCommand } from "./generate.ts";
import { keysCommand, operatorKeyCommand } from "./keys.ts";
import { operatorKeysCommand } from "./operator-keys.ts";
import { serveCommand } from "./serve.ts";
import { solveCommand } from "./solve.ts";
import { verifyCommand } from "./verify.ts";

const program = new Command("fairdeal").description("An authoritative ranked game server");
for (const command of [
  serveCommand,
  catalogueCommand,
  checkCommand,
  solveCommand,
  generateCommand,
  verifyCommand,
  keysCommand,
  operatorKeyCommand,
  operatorKeysCommand,
  ...dataCommands,
])
  program.addCommand(command);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof StartupError || error instanceof ApiError)) throw error;
  program.error(error.message);
}
