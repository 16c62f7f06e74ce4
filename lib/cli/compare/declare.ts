import type { Command } from "commander";
import { withExitCode } from "../exit";
import { jsonCommand } from "../json-command";

export function declareCompare(program: Command): void {
  jsonCommand(program, "compare", "examples/experiments/one-or-many.yaml --csv trials.csv")
    .description(
      "Run an experiment, and say whether its variants differ. Run it again to resume, if nothing has changed.",
    )
    .argument("<file>", "a YAML or JSON file, or - for standard input")
    .option("--csv <file>", "also write each trial as a row")
    .option("--fresh", "start anew, even if an unfinished run of this file could be resumed")
    .action(withExitCode(async (file, options) => (await import("./compare")).compare(file, options)));

  jsonCommand(program, "experiments", "k7mw2xq9bfd --csv trials.csv")
    .description("List the experiments, or show one.")
    .argument("[experiment]", "its id")
    .option("--csv <file>", "also write its trials as rows")
    .action(async (id, options) => (await import("./compare")).show(id, options));
}
