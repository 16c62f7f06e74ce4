import { type Command, Option } from "commander";
import { jsonCommand } from "../json-command";
import { parseAge } from "../options";

export function declareCost(program: Command): void {
  jsonCommand(program, "cost", "--since 7d --by day")
    .description("Sum what was spent on models, on every board.")
    .option("--since <age>", "how far back to go, such as 7d or 12h; without it, all the way", parseAge)
    .addOption(new Option("--by <row>", "what a row is").choices(["swarm", "profile", "model", "day"]).default("swarm"))
    .action(async (options) => (await import("./cost")).cost(options));
}
