import type { Command } from "commander";
import { DEFAULTS } from "../../board/limits";
import { commandWithExample, jsonCommand } from "../json-command";
import { parseDuration, parseWorkers } from "../options";

const DRAIN_SECONDS = 600;

export function declareFleet(program: Command): void {
  commandWithExample(program, "worker", "--temporal temporal.example:7233 --queue builds")
    .description("Take the runs of a queue on this machine. It reaches the board through MUSTER_URL and MUSTER_TOKEN.")
    .requiredOption("--queue <name>", "the queue, as the board's profiles name it")
    .option("--temporal <host:port>", 'the Temporal server; default: "temporal.address" in this machine\'s config')
    .option("--namespace <name>", "the Temporal namespace; default: the board's")
    .option("--workers <number>", "the most runs at once", parseWorkers, DEFAULTS.workers)
    .option("--name <name>", "what the board calls this machine; default: its host name")
    .option("--drain <duration>", "how long its runs have to finish after SIGTERM", parseDuration, DRAIN_SECONDS)
    .action(async (options) => (await import("./worker")).worker(options));

  jsonCommand(program, "machines", "--json")
    .description("List the machines that serve queues now.")
    .action(async (options) => (await import("./machines")).machines(options));
}
