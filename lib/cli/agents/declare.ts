import type { Command } from "commander";
import { CARD, jsonCommand, SUBJECT, SWARM } from "../json-command";
import { parseTokenLimit, parseUsdLimit } from "../options";

export function declareAgents(program: Command): void {
  jsonCommand(program, "answer", 'report "Use Postgres."')
    .description("Answer a blocked card's question, so that it carries on.")
    .argument("<card>", CARD)
    .argument("<text>", "your answer")
    .action(async (card, text, options) => (await import("./agents")).tell("answerCard", card, text, options));

  jsonCommand(program, "steer", 'report "Keep it to one page."')
    .description("Send a message to a card's agent while it works.")
    .argument("<card>", CARD)
    .argument("<text>", "the message")
    .action(async (card, text, options) => (await import("./agents")).tell("steerCard", card, text, options));

  jsonCommand(program, "permit", "deploy --deny")
    .description("Allow the action that a card's agent asks to take.")
    .argument("<card>", CARD)
    .option("--deny", "refuse it instead")
    .action(async (card, options) => (await import("./agents")).permit(card, options));

  jsonCommand(program, "budget", "report --tokens 8000000 --usd 12.50")
    .description("Set the budget of a swarm or a card. Cards that the old budget stopped carry on.")
    .argument("<id>", SUBJECT)
    .option("--tokens <number>", 'the new limit in uncached tokens, or "none"', parseTokenLimit)
    .option("--usd <amount>", 'the new limit in US dollars, or "none"', parseUsdLimit)
    .action(async (id, options) => (await import("./agents")).budget(id, options));

  jsonCommand(program, "adopt-config", "k7mw2xq9bfd")
    .description("Make a swarm use the current profiles, from each card's next run.")
    .argument("<swarm>", SWARM)
    .action(async (swarm, options) => (await import("./agents")).adoptConfig(swarm, options));

  jsonCommand(program, "wake", "coder")
    .description("Let a profile start cards again after repeated failures made it rest.")
    .argument("<profile>", "the profile's name")
    .action(async (profile, options) => (await import("./agents")).wake(profile, options));
}
