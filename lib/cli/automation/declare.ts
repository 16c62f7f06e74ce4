import type { Command } from "commander";

export function declareAutomation(_program: Command): void {}
