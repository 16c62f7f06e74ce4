import type { Command } from "commander";
import { withExitCode } from "../exit";
import { jsonCommand } from "../json-command";

export function declareCompare(program: Command): void {
  jsonCommand(program, "compare", "examples/experiments/one-or-many.yaml --csv trials.csv")
    .description("Run an experiment that compares ways of working, and say whether they differ.")
    .argument("<file>", "a YAML or JSON file, or - for standard input")
    .option("--csv <file>", "also write the trials to this CSV file")
    .option("--fresh", "start anew, even if an unfinished run of this file could be resumed")
    .action(withExitCode(async (file, options) => (await import("./compare")).compare(file, options)));

  jsonCommand(program, "experiments", "k7mw2xq9bfd --csv trials.csv")
    .description("List the experiments, or show one.")
    .argument("[experiment]", "the experiment's id, or the start of it")
    .option("--csv <file>", "also write its trials to this CSV file")
    .action(async (id, options) => (await import("./compare")).show(id, options));
}
