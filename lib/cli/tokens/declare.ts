import type { Command } from "commander";

export function declareTokens(_program: Command): void {}
