import { type Command, Option } from "commander";
import { withExitCode } from "../exit";
import { CARD, jsonCommand, SUBJECT, SWARM } from "../json-command";
import { collect, parseDuration, parseLimit } from "../options";

export function declareInspection(program: Command): void {
  jsonCommand(program, "list", "--status failed --search login")
    .description("List swarms and loose cards, or the cards of one swarm. A filter looks at every card.")
    .argument("[swarm]", SWARM)
    .option("--board <name>", "only this board's")
    .option("--status <status>", "only those with this status; may be repeated", collect)
    .option("--search <text>", "only those that mention this")
    .option("--shelved", "those that are shelved, in place of those in use")
    .option("--limit <number>", "the most to list", parseLimit, 50)
    .addOption(
      new Option("--live", "what each worker is doing now, with the silent, looping and costly first").conflicts([
        "status",
        "search",
        "shelved",
      ]),
    )
    .action(async (swarm, options) =>
      options.live ? (await import("./live")).listLive(swarm, options) : (await import("./list")).list(swarm, options),
    );

  jsonCommand(program, "show", "report")
    .description("Show a card or a swarm, and what would move it.")
    .argument("<id>", SUBJECT)
    .action(async (id, options) => (await import("./show")).show(id, options));

  jsonCommand(program, "needs", "--board ops")
    .description("List what waits for you, each with the command that sees to it.")
    .option("--board <name>", "only this board's")
    .action(async (options) => (await import("./needs")).needs(options));

  jsonCommand(program, "logs", "report -f")
    .description("Print what a card's latest attempt wrote, with the output of its setup and checks.")
    .argument("<card>", CARD)
    .option("-f, --follow", "go on printing, through retries, until the card stops")
    .option("--all", "begin with its first run")
    .action(async (card, options) => (await import("./logs")).logs(card, options));

  jsonCommand(program, "watch", "k7mw --timeout 10m")
    .description("Follow a swarm until it settles, or else all that happens on the board.")
    .argument("[swarm]", SWARM)
    .option("--timeout <duration>", "stop after this long, such as 90s or 1.5h", parseDuration)
    .action(withExitCode(async (swarm, options) => (await import("./watch")).watch(swarm, options)));
}
