import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { messageOf } from "../board/refusal";
import { EXIT } from "./exit";
import { parseDuration, parsePort, parseWorkers } from "./options";
import { printable } from "./terminal";

/* Each command is loaded only when it is used, so that a call to a live server does not pay for starting one. */

const program = new Command("muster")
  .description("A Kanban board that runs swarms of AI agents.")
  .version(version)
  .showSuggestionAfterError()
  .exitOverride();

program
  .command("serve")
  .description("Serve the board, and resume unfinished swarms.")
  .option("--port <number>", "the port; 0 picks a free one", parsePort, 4747)
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .option("--no-open", "open no browser, and add no sample swarm")
  .addOption(program.createOption("--dev", "embed Next's development server").hideHelp())
  .addHelpText("after", "\nExample:\n  muster serve --port 5000 --no-open")
  .action(async (options) => (await import("./serve")).serve(options));

program
  .command("run")
  .description("Run a plan, wait until it settles, and print the result.")
  .argument("<plan>", "a YAML or JSON file, or - for standard input")
  .option("--json", "print the result as JSON")
  .option("--workers <number>", "replace the plan's worker limit", parseWorkers)
  .option("--timeout <duration>", "stop waiting after this long, such as 90s or 1.5h", parseDuration)
  .option("--detach", "return at once, and leave the swarm running")
  .addHelpText(
    "after",
    "\nExit codes: 0 done, 1 failed or cancelled, 2 bad input, 3 unfinished. Ctrl-C cancels the swarm." +
      "\n\nExample:\n  muster run examples/sequential-first.yaml",
  )
  .action(async (plan, options) => {
    process.exitCode = await (await import("./run/run")).run(plan, options);
  });

program.command("host", { hidden: true }).action(async () => (await import("./host")).host());

// A reader such as `head` may leave early, which is no reason to abandon a swarm.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(printable(messageOf(error)));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.badInput;
}
