import type { Command } from "commander";
import { withExitCode } from "../exit";
import { jsonCommand } from "../json-command";
import { parseDuration, parseWorkers } from "../options";

export function declareRun(program: Command): void {
  jsonCommand(program, "run", ["examples/sequential-first.yaml", "plan.yaml --json | jq -r '.cards[].handoff.summary'"])
    .description("Run a plan until it ends or needs you, and print the result.")
    .argument("<plan>", "a YAML or JSON file, or - for standard input")
    .option("--workers <number>", "replace the plan's worker limit", parseWorkers)
    .option("--timeout <duration>", "stop waiting after this long, such as 90s or 1.5h", parseDuration)
    .option("--detach", "leave the swarm running, and wait only for its rehearsal")
    .addHelpText(
      "after",
      "\nExit codes: 0 done, 1 failed or cancelled, 2 bad input, 3 unfinished or flagged. Ctrl-C cancels the swarm.",
    )
    .action(withExitCode(async (plan, options) => (await import("./run")).run(plan, options)));
}
