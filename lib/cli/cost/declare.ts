import { type Command, Option } from "commander";
import { jsonCommand } from "../json-command";
import { parseAge } from "../options";

export function declareCost(program: Command): void {
  jsonCommand(program, "cost", "--since 7d --by day")
    .description("Show what was spent on models, across all boards.")
    .option("--since <age>", "how far back to go, such as 7d or 12h (default: all time)", parseAge)
    .addOption(
      new Option("--by <row>", "what to group the spending by")
        .choices(["swarm", "profile", "model", "day"])
        .default("swarm"),
    )
    .action(async (options) => (await import("./cost")).cost(options));
}
