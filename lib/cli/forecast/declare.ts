import type { Command } from "commander";
import { withExitCode } from "../exit";
import { jsonCommand } from "../json-command";
import { parseWorkers } from "../options";

export function declareForecast(program: Command): void {
  jsonCommand(program, "plan", "examples/parallel-first.yaml --workers 4")
    .description("Check a plan and forecast it, with advice. It runs no card.")
    .argument("<plan>", "a YAML or JSON file, or - for standard input")
    .option("--workers <number>", "replace the plan's worker limit", parseWorkers)
    .option("--draft", "check it as a draft, which may have empty phases and cards with nobody to do them")
    .option("--rehearse", "also run the setup and the checks on the base, and exit 1 if that would hold the swarm")
    .option("--apply <number>", "make the edits of that piece of advice to the file")
    .action(withExitCode(async (plan, options) => (await import("./plan")).plan(plan, options)));

  jsonCommand(program, "forecast", "k7mw --apply 1")
    .description("Forecast what is left of a swarm, with advice.")
    .argument("<swarm>", "its id")
    .option("--apply <number>", "make the edits of that piece of advice to the swarm")
    .action(async (swarm, options) => (await import("./forecast")).forecast(swarm, options));
}
