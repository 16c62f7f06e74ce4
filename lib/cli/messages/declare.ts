import type { Command } from "commander";
import { withExitCode } from "../exit";
import { jsonCommand, SUBJECT, SWARM } from "../json-command";
import { parseDuration } from "../options";

const OWN_SWARM = `${SWARM}; inside a card, leave it out`;

export function declareMessages(program: Command): void {
  jsonCommand(program, "send", 'api "Which port?" --wait')
    .description("Inside a card, send a message to one of its peers.")
    .argument("<peer>", "the key of the card to send it to")
    .argument("<text>", "the message")
    .option("--artifact <file>", "send a copy of this file in the workspace")
    .option("--wait", "wait up to a minute for a reply, and print it")
    .option("--timeout <duration>", "wait this long instead, up to 5m", parseDuration)
    .action(withExitCode(async (peer, text, options) => (await import("./send")).send(peer, text, options)));

  jsonCommand(program, "inbox", "--wait")
    .description("Inside a card, print its unread messages.")
    .option("--all", "print the messages that it has already read, too")
    .option("--wait", "if there is none, wait up to a minute for one")
    .option("--timeout <duration>", "wait this long instead, up to 5m", parseDuration)
    .action(withExitCode(async (options) => (await import("./send")).inbox(options)));

  jsonCommand(program, "peers", "--json")
    .description("Inside a card, list the cards that it may message.")
    .action(async (options) => (await import("./send")).peers(options));

  jsonCommand(program, "messages", "k7mw")
    .description("List the messages between a swarm's cards, or those of one card.")
    .argument("<id>", SUBJECT)
    .action(async (id, options) => (await import("./messages")).messages(id, options));

  jsonCommand(program, "notes", "k7mw")
    .description("Print a swarm's shared notes.")
    .argument("[swarm]", OWN_SWARM)
    .action(async (swarm, options) => (await import("./messages")).notes(swarm, options));

  jsonCommand(program, "note", '"Dates are in UTC." --swarm k7mw')
    .description("Add to a swarm's shared notes.")
    .argument("<text>", "the note")
    .option("--swarm <id>", OWN_SWARM)
    .action(async (text, options) => (await import("./messages")).note(text, options));
}
