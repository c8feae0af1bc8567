#!/usr/bin/env node
import { Command } from "commander";
import { StartupError } from "../settings.ts";
import { serveCommand } from "./serve.ts";

const program = new Command("fairdeal").description("An authoritative ranked game server");
for (const command of [serveCommand]) program.addCommand(command);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof StartupError)) throw error;
  program.error(error.message);
}
