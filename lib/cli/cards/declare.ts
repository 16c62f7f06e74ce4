import type { Command } from "commander";
import { withExitCode } from "../exit";
import { CARD, jsonCommand } from "../json-command";
import { collect, parseBestOf, parseDuration } from "../options";

export function declareCards(program: Command): void {
  jsonCommand(program, "add", '"Summarise the open issues." --profile researcher --wait')
    .description("Add a card, on its own or to a swarm. Inside a card, delegate to it.")
    .argument("[prompt]", "what to do, or - to read that from standard input")
    .option("--profile <name>", "who does it")
    .option("--run <command>", "a shell command that does it, in place of a profile")
    .option("--title <text>", "its title; by default, the start of the prompt")
    .option("--key <key>", "its name in other commands, and in --after")
    .option("--swarm <id>", "the swarm to add it to")
    .option("--phase <name>", "its phase in that swarm; by default, the last")
    .option("--after <card>", "a card that must be done first; may be repeated", collect)
    .option("--each <card.field>", "do it for each item of that list in that card's data, such as find.files")
    .option(
      "--best-of <count|profiles>",
      "do it that often, or once with each of a,b,c, and keep the best",
      parseBestOf,
    )
    .option("--check <check>", "a named check, or a command, that must pass before it is done")
    .option("--review [profile]", "have a person review it, or this profile")
    .option("--owns <glob>", "files that it may change; may be repeated", collect)
    .option("--attempts <count>", "tries in all; above 1, a command that is cut short is repeated")
    .addOption(program.createOption("--board <name>", "the board for a card on its own").conflicts("swarm"))
    .addOption(program.createOption("--draft", "save it without queueing it").conflicts(["wait", "timeout"]))
    .option("--wait", "wait for it, and print its answer")
    .option("--timeout <duration>", "wait, but no longer than this, such as 90s or 1.5h", parseDuration)
    .action(withExitCode(async (prompt, options) => (await import("./add")).add(prompt, options)));

  jsonCommand(program, "wait", "report --timeout 10m")
    .description("Wait for a card, and print its answer.")
    .argument("<card>", CARD)
    .option("--timeout <duration>", "stop waiting after this long, such as 90s or 1.5h", parseDuration)
    .action(withExitCode(async (card, options) => (await import("./wait")).wait(card, options)));

  jsonCommand(program, "link", "report verify")
    .description("Make a card that has not started wait for another.")
    .argument("<card>", CARD)
    .argument("<after>", "the card that must be done first")
    .option("--remove", "remove that dependency instead")
    .action(async (card, after, options) => (await import("./link")).link(card, after, options));

  jsonCommand(program, "comment", 'report "The 2024 figures were revised."')
    .description("Comment on a card. Its next run is told; a live one is not interrupted.")
    .argument("<card>", CARD)
    .argument("<text>", "your comment")
    .action(async (card, text, options) => (await import("../agents/agents")).tell("commentCard", card, text, options));

  jsonCommand(program, "attach", "report sales.csv")
    .description("Attach a file to a card. Its next run is told where to find it.")
    .argument("<card>", CARD)
    .argument("<file>", "its path")
    .option("--name <name>", "the name that it goes by; by default, the file's")
    .action(async (card, file, options) => (await import("./attach")).attach(card, file, options));

  jsonCommand(program, "detach", "report sales.csv")
    .description("Remove an attachment from a card.")
    .argument("<card>", CARD)
    .argument("<attachment>", "its name or its id")
    .action(async (card, attachment, options) => (await import("./attach")).detach(card, attachment, options));
}
