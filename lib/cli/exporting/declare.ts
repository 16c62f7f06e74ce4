import { type Command, Option } from "commander";
import { jsonCommand, SUBJECT } from "../json-command";

export function declareExport(program: Command): void {
  const format = new Option(
    "--format <name>",
    "the format; without it, the output file's extension decides, or else it is json",
  );
  jsonCommand(program, "export", "k7mw -o release.json")
    .description("Export a swarm or a board as an archive, a plan, a CSV table or a Mermaid graph.")
    .argument("[swarm]", SUBJECT)
    .option("--board <name>", "export every swarm and loose card of this board")
    .addOption(format.choices(["json", "plan", "csv", "mermaid"]))
    .option("-o, --output <file>", "write to this file, in place of standard output")
    .action(async (swarm, options) => (await import("./export")).exportWork(swarm, options));
}
