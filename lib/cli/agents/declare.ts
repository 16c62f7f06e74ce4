import type { Command } from "commander";
import { CARD, jsonCommand, SUBJECT, SWARM } from "../json-command";
import { parseTokenLimit, parseUsdLimit } from "../options";

export function declareAgents(program: Command): void {
  jsonCommand(program, "answer", 'report "Use Postgres."')
    .description("Answer a blocked card, so that it carries on.")
    .argument("<card>", CARD)
    .argument("<text>", "your answer")
    .action(async (card, text, options) => (await import("./agents")).tell("answerCard", card, text, options));

  jsonCommand(program, "steer", 'report "Keep it to one page."')
    .description("Tell a card's agent something while it works.")
    .argument("<card>", CARD)
    .argument("<text>", "what it should know")
    .action(async (card, text, options) => (await import("./agents")).tell("steerCard", card, text, options));

  jsonCommand(program, "permit", "deploy --deny")
    .description("Allow the action that a card's agent asks to take.")
    .argument("<card>", CARD)
    .option("--deny", "refuse it instead")
    .action(async (card, options) => (await import("./agents")).permit(card, options));

  jsonCommand(program, "budget", "report --tokens 8000000 --usd 12.50")
    .description("Set the budget of a swarm or a card, so that what it stopped carries on.")
    .argument("<id>", SUBJECT)
    .option("--tokens <number>", "the new total of uncached tokens, or none", parseTokenLimit)
    .option("--usd <amount>", "the new total in US dollars, or none", parseUsdLimit)
    .action(async (id, options) => (await import("./agents")).budget(id, options));

  jsonCommand(program, "adopt-config", "k7mw2xq9bfd")
    .description("Have a swarm take up the profiles as they are now.")
    .argument("<swarm>", SWARM)
    .action(async (swarm, options) => (await import("./agents")).adoptConfig(swarm, options));

  jsonCommand(program, "wake", "coder")
    .description("Let a resting profile start cards again.")
    .argument("<profile>", "its name")
    .action(async (profile, options) => (await import("./agents")).wake(profile, options));
}
