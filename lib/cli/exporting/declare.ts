import { type Command, Option } from "commander";
import { jsonCommand, SUBJECT } from "../json-command";

export function declareExport(program: Command): void {
  const format = new Option("--format <name>", "default: what the output's extension says, or else json");
  jsonCommand(program, "export", "k7mw -o release.json")
    .description("Write a swarm or a board with its history as JSON, or as a plan, a CSV table or a Mermaid graph.")
    .argument("[swarm]", SUBJECT)
    .option("--board <name>", "every swarm and loose card of this board")
    .addOption(format.choices(["json", "plan", "csv", "mermaid"]))
    .option("-o, --output <file>", "write to this file, in place of standard output")
    .action(async (swarm, options) => (await import("./export")).exportWork(swarm, options));
}
