import type { Command } from "commander";
import { DEFAULTS } from "../board/limits";
import { withExitCode } from "./exit";
import { declareProfiles } from "./importing/declare";
import { commandWithExample, jsonCommand } from "./json-command";
import { parseDuration, parsePort } from "./options";

export function declareSetup(program: Command): void {
  commandWithExample(program, "serve", "--port 5000 --no-open")
    .summary("Open the board in your browser, and keep Muster running.")
    .description("Start the server and the web app, and resume unfinished swarms.")
    .option("--port <number>", "the port to listen on; 0 picks a free one", parsePort, DEFAULTS.port)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--no-open", "do not open a browser or add the sample swarm")
    .option("--drain <duration>", "on SIGTERM or Ctrl-C, let live runs finish for this long", parseDuration)
    .addOption(program.createOption("--dev", "embed Next's development server").hideHelp())
    .action(async (options) => (await import("./serve")).serve(options));

  commandWithExample(program, "init", "--use claude anthropic")
    .summary("Choose your agents, and set up this repository.")
    .description("Write a config for the agents that this machine has, and propose a muster.yaml for this repository.")
    .option("--use <names...>", "the agents to turn on, such as claude or local, without asking")
    .option("--print", "print the config, and write nothing")
    .option("--yes", "write and trust the muster.yaml that it proposes, without asking")
    .action(async (options) => (await import("./init/init")).init(options));

  jsonCommand(program, "trust", "--yes")
    .description("Show this repository's muster.yaml, or what changed in it, and ask whether you trust it.")
    .option("--yes", "trust it without asking")
    .action(async (options) => (await import("./project/trust")).trust(options));

  declareProfiles(program);

  commandWithExample(program, "schema", "plan > plan.schema.json")
    .description("Print the JSON Schema of a plan, the config or muster.yaml, for completion in an editor.")
    .argument("<name>", "plan, config or project")
    .action(async (name) => {
      console.log(JSON.stringify((await import("../config/json-schema")).jsonSchemaOf(name), null, 2));
    });

  jsonCommand(program, "doctor", "--json")
    .description("Check the config and each profile, and say how to fix what is wrong.")
    .action(withExitCode(async (options) => (await import("./doctor/doctor")).doctor(options)));

  commandWithExample(program, "mcp", "--board ops")
    .description("Offer the board's tools to an agent, as an MCP server on standard input and output.")
    .option("--board <name>", "the board to use when a call names none")
    .addHelpText("after", "\nTo add it to Claude Code:\n  claude mcp add --scope user muster -- muster mcp")
    .action(async (options) => (await import("./mcp/mcp")).mcp(options));

  program.command("host", { hidden: true }).action(async () => (await import("./host")).host());
}
