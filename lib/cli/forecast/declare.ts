import type { Command } from "commander";
import { jsonCommand } from "../json-command";
import { parseWorkers } from "../options";

export function declareForecast(program: Command): void {
  jsonCommand(program, "plan", "examples/parallel-first.yaml --workers 4")
    .description("Check a plan and forecast it, with advice. It runs nothing.")
    .argument("<plan>", "a YAML or JSON file, or - for standard input")
    .option("--workers <number>", "replace the plan's worker limit", parseWorkers)
    .option("--draft", "check it as a draft, which may have empty phases and cards with nobody to do them")
    .option("--apply <number>", "make the edits of that piece of advice to the file")
    .action(async (plan, options) => (await import("./plan")).plan(plan, options));

  jsonCommand(program, "forecast", "k7mw --apply 1")
    .description("Forecast what is left of a swarm, with advice.")
    .argument("<swarm>", "its id")
    .option("--apply <number>", "make the edits of that piece of advice to the swarm")
    .action(async (swarm, options) => (await import("./forecast")).forecast(swarm, options));
}
