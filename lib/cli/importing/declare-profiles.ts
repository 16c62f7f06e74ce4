import type { Command } from "commander";
import { jsonCommand } from "../json-command";

export function declareProfiles(program: Command): void {
  const profiles = program.command("profiles").description("Bring profiles from Claude Code or Hermes.");
  jsonCommand(profiles, "import", ".claude/agents ~/.hermes/config.yaml")
    .description("Add Claude Code subagents or a Hermes config to the config, after showing the change.")
    .argument("<files...>", "files, folders of subagents, or - for standard input")
    .option("--print", "show the change, and write nothing")
    .option("--yes", "write without asking")
    .option("--allow-commands", "copy the files' commands and MCP servers too")
    .option("--replace", "replace the profiles and settings that the config already has")
    .option("--model <endpoint/model>", "run subagents as the built-in agent, on this model")
    .action(async (files, options) => (await import("./profiles")).importProfiles(files, options));
}
