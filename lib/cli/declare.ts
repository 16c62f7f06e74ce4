import type { Command } from "commander";
import { DEFAULTS } from "../board/limits";
import { withExitCode } from "./exit";
import { declareProfiles } from "./importing/declare";
import { commandWithExample, jsonCommand } from "./json-command";
import { parseDuration, parsePort } from "./options";

export function declareSetup(program: Command): void {
  commandWithExample(program, "serve", "--port 5000 --no-open")
    .description("Serve the board, and resume unfinished swarms.")
    .option("--port <number>", "the port; 0 picks a free one", parsePort, DEFAULTS.port)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--no-open", "open no browser, and add no sample swarm")
    .option("--drain <duration>", "on SIGTERM or Ctrl-C, let live runs finish for this long", parseDuration)
    .addOption(program.createOption("--dev", "embed Next's development server").hideHelp())
    .action(async (options) => (await import("./serve")).serve(options));

  commandWithExample(program, "init", "--use claude anthropic")
    .description("Write a config that offers the keys and agent programs on this machine, and propose a muster.yaml.")
    .option("--use <names...>", "the offers to turn on; without it, a terminal asks")
    .option("--print", "print the config, and write nothing")
    .option("--yes", "write and trust the muster.yaml that it proposes, without asking")
    .action(async (options) => (await import("./init/init")).init(options));

  jsonCommand(program, "trust", "--yes")
    .description("Show this repository's muster.yaml, or what changed in it, and trust it.")
    .option("--yes", "do not ask")
    .action(async (options) => (await import("./project/trust")).trust(options));

  declareProfiles(program);

  commandWithExample(program, "schema", "plan > plan.schema.json")
    .description("Print the JSON Schema of plans, the config or the project file, for an editor to complete them.")
    .argument("<name>", "plan, config or project")
    .action(async (name) => {
      console.log(JSON.stringify((await import("../config/json-schema")).jsonSchemaOf(name), null, 2));
    });

  jsonCommand(program, "doctor", "--json")
    .description("Check the config and each profile, and say how to fix what is wrong.")
    .action(withExitCode(async (options) => (await import("./doctor/doctor")).doctor(options)));

  program
    .command("mcp")
    .description("Offer the board's tools to an agent, as an MCP server on standard input and output.")
    .option("--board <name>", "the board for calls that name none")
    .addHelpText(
      "after",
      "\nExample:\n  muster mcp --board ops\n\nTo add it to Claude Code:\n  claude mcp add --scope user muster -- muster mcp",
    )
    .action(async (options) => (await import("./mcp/mcp")).mcp(options));

  program.command("host", { hidden: true }).action(async () => (await import("./host")).host());
}
