import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { messageOf } from "../board/refusal";
import { declareAutomation } from "./automation/declare";
import { EXIT } from "./exit";
import { jsonCommand } from "./json-command";
import { parseDuration, parsePort, parseTokens, parseUsd, parseWorkers } from "./options";
import { printable } from "./terminal";
import { declareTokens } from "./tokens/declare";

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

program
  .command("init")
  .description("Write a config that offers the keys and agent programs on this machine.")
  .option("--use <names...>", "the offers to turn on; without it, a terminal asks")
  .option("--print", "print the config, and write nothing")
  .addHelpText("after", "\nExample:\n  muster init --use claude anthropic")
  .action(async (options) => (await import("./init/init")).init(options));

jsonCommand(program, "doctor", "--json")
  .description("Check the config and each profile, and say how to fix what is wrong.")
  .action(async (options) => {
    process.exitCode = await (await import("./doctor/doctor")).doctor(options);
  });

const CARD = "its id, or its key if only one unfinished swarm has it";

jsonCommand(program, "answer", 'report "Use Postgres."')
  .description("Answer a blocked card, so that it carries on.")
  .argument("<card>", CARD)
  .argument("<text>", "your answer")
  .action(async (card, text, options) => (await import("./agents/tell")).tell("answerCard", card, text, options));

jsonCommand(program, "steer", 'report "Keep it to one page."')
  .description("Tell a card's agent something while it works.")
  .argument("<card>", CARD)
  .argument("<text>", "what it should know")
  .action(async (card, text, options) => (await import("./agents/tell")).tell("steerCard", card, text, options));

jsonCommand(program, "permit", "deploy --deny")
  .description("Allow the action that a card's agent asks to take.")
  .argument("<card>", CARD)
  .option("--deny", "refuse it instead")
  .action(async (card, options) => (await import("./agents/permit")).permit(card, options));

jsonCommand(program, "budget", "report --tokens 8000000 --usd 12.50")
  .description("Set the budget of a swarm or a card, so that what it stopped carries on.")
  .argument("<id>", "a swarm's id, or a card's id or key")
  .option("--tokens <number>", "the new total of uncached tokens", parseTokens)
  .option("--usd <amount>", "the new total in US dollars", parseUsd)
  .action(async (id, options) => (await import("./agents/budget")).budget(id, options));

jsonCommand(program, "adopt-config", "k7mw2xq9bfd")
  .description("Have a swarm take up the profiles as they are now.")
  .argument("<swarm>", "its id")
  .action(async (swarm, options) => (await import("./agents/adopt-config")).adoptConfig(swarm, options));

jsonCommand(program, "wake", "coder")
  .description("Let a resting profile start cards again.")
  .argument("<profile>", "its name")
  .action(async (profile, options) => (await import("./agents/wake")).wake(profile, options));

declareTokens(program);
declareAutomation(program);

program.command("host", { hidden: true }).action(async () => (await import("./host")).host());

// A reader such as `head` may leave early, which is no reason to abandon a swarm.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(printable(messageOf(error)));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.badInput;
}
