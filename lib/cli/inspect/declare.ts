import { type Command, Option } from "commander";
import { withExitCode } from "../exit";
import { CARD, jsonCommand, SUBJECT, SWARM } from "../json-command";
import { collect, parseDuration, parseLimit } from "../options";

export function declareInspection(program: Command): void {
  jsonCommand(program, "list", "--status failed --search login")
    .description("List swarms and loose cards, or the cards of one swarm.")
    .argument("[swarm]", SWARM)
    .option("--board <name>", "list only what is on this board")
    .option("--status <status>", "list only those with this status; may be repeated", collect)
    .option("--search <text>", "list only those that mention this text")
    .option("--shelved", "list the shelved ones instead")
    .option("--limit <number>", "the most rows to list", parseLimit, 50)
    .addOption(
      new Option("--live", "list what each worker is doing now, with looping, silent and costly runs first").conflicts([
        "status",
        "search",
        "shelved",
      ]),
    )
    .action(async (swarm, options) =>
      options.live ? (await import("./live")).listLive(swarm, options) : (await import("./list")).list(swarm, options),
    );

  jsonCommand(program, "show", "report")
    .description("Show how a card or a swarm stands, and what you can do next.")
    .argument("<id>", SUBJECT)
    .action(async (id, options) => (await import("./show")).show(id, options));

  jsonCommand(program, "needs", "--board ops")
    .summary("List what waits for your decision.")
    .description("List everything that waits for you, each with the command that resolves it.")
    .option("--board <name>", "list only what is on this board")
    .action(async (options) => (await import("./needs")).needs(options));

  jsonCommand(program, "logs", "report -f")
    .description("Print what a card's latest attempt wrote, with the output of its setup and checks.")
    .argument("<card>", CARD)
    .option("-f, --follow", "keep printing, through retries, until the card stops")
    .option("--all", "print all its runs, from the first")
    .action(async (card, options) => (await import("./logs")).logs(card, options));

  jsonCommand(program, "watch", "k7mw --timeout 10m")
    .description("Follow a swarm until it ends or needs you. With no swarm, print events from all of them.")
    .argument("[swarm]", SWARM)
    .option("--timeout <duration>", "stop after this long, such as 90s or 1.5h", parseDuration)
    .action(withExitCode(async (swarm, options) => (await import("./watch")).watch(swarm, options)));
}
