import type { Command } from "commander";
import { withExitCode } from "../exit";
import { CARD, jsonCommand } from "../json-command";
import { collect, parseBestOf, parseDuration } from "../options";

export function declareCards(program: Command): void {
  jsonCommand(program, "add", '"Summarise the open issues." --profile researcher --wait')
    .description("Add one card, on its own or to a swarm, and print its id.")
    .argument("[prompt]", "what to do, or - to read that from standard input")
    .option("--profile <name>", "the profile that does it")
    .option("--run <command>", "a shell command that does it, in place of a profile")
    .option("--title <text>", "its title (default: the start of the prompt)")
    .option("--key <key>", "a short name for it, to use in other commands")
    .option("--swarm <id>", "the swarm to add it to")
    .option("--phase <name>", "its phase in that swarm (default: the last)")
    .option("--after <card>", "a card that must be done first; may be repeated", collect)
    .option("--each <card.field>", "do it once for each item of a list that another card hands off, such as find.files")
    .option(
      "--best-of <count|profiles>",
      "do it this many times, or once with each of the profiles a,b,c, and keep the best",
      parseBestOf,
    )
    .option("--check <check>", "a named check, or a command, that must pass before it is done")
    .option("--review [profile]", "have a person, or this profile, review it; put it after the prompt")
    .option("--owns <glob>", "files that it may change; may be repeated", collect)
    .option("--attempts <count>", "how often to try it; above 1, an interrupted command starts again by itself")
    .addOption(program.createOption("--board <name>", "the board to put it on, if it has no swarm").conflicts("swarm"))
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
    .description("Leave a comment for a card's next run. A live run is not interrupted.")
    .argument("<card>", CARD)
    .argument("<text>", "your comment")
    .action(async (card, text, options) => (await import("../agents/agents")).tell("commentCard", card, text, options));

  jsonCommand(program, "attach", "report sales.csv")
    .description("Attach a file to a card. Its next run is told where to find it.")
    .argument("<card>", CARD)
    .argument("<file>", "the file's path")
    .option("--name <name>", "the attachment's name (default: the file's name)")
    .action(async (card, file, options) => (await import("./attach")).attach(card, file, options));

  jsonCommand(program, "detach", "report sales.csv")
    .description("Move one of a card's attachments to the trash.")
    .argument("<card>", CARD)
    .argument("<attachment>", "the attachment's name or id")
    .action(async (card, attachment, options) => (await import("./attach")).detach(card, attachment, options));
}
