import type { Command } from "commander";
import { DEFAULTS } from "../../board/limits";
import { commandWithExample, jsonCommand } from "../json-command";
import { parseDuration, parseWorkers } from "../options";

const DRAIN_SECONDS = 600;

export function declareFleet(program: Command): void {
  commandWithExample(program, "worker", "--temporal temporal.example:7233 --queue builds")
    .description("Run a queue's cards on this machine. Set MUSTER_URL and MUSTER_TOKEN to reach the board.")
    .requiredOption("--queue <name>", "the queue, as the board's profiles name it")
    .option("--temporal <host:port>", "the Temporal server (default: temporal.address in this machine's config)")
    .option("--namespace <name>", "serve only a board that uses this Temporal namespace")
    .option("--workers <number>", "the most runs at once", parseWorkers, DEFAULTS.workers)
    .option("--name <name>", "what the board calls this machine (default: its host name)")
    .option(
      "--drain <duration>",
      "how long its runs have to finish after SIGTERM, in seconds or as in 10m",
      parseDuration,
      DRAIN_SECONDS,
    )
    .action(async (options) => (await import("./worker")).worker(options));

  jsonCommand(program, "machines", "--json")
    .description("List the machines that serve queues, with the number of runs that each has.")
    .action(async (options) => (await import("./machines")).machines(options));
}
