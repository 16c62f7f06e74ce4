import type { Command } from "commander";
import { withExitCode } from "../exit";
import { jsonCommand, SWARM } from "../json-command";
import { parseWorkers } from "../options";

export function declareForecast(program: Command): void {
  jsonCommand(program, "plan", "examples/parallel-first.yaml --workers 4")
    .description("Check a plan, forecast its time and cost, and suggest how to finish sooner. No card runs.")
    .argument("<plan>", "a YAML or JSON file, or - for standard input")
    .option("--workers <number>", "replace the plan's worker limit", parseWorkers)
    .option("--draft", "check it as a draft, which may have empty phases and cards with no profile")
    .option("--rehearse", "also try the setup and the checks on a clean checkout")
    .option("--apply <number>", "edit the file as the advice with this number says")
    .action(withExitCode(async (plan, options) => (await import("./plan")).plan(plan, options)));

  jsonCommand(program, "forecast", "k7mw --apply 1")
    .description("Forecast the rest of a draft or a running swarm, and suggest how to finish sooner.")
    .argument("<swarm>", SWARM)
    .option("--apply <number>", "edit the swarm as the advice with this number says")
    .action(async (swarm, options) => (await import("./forecast")).forecast(swarm, options));
}
