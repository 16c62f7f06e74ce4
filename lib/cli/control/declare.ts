import type { Command } from "commander";
import { jsonCommand, SUBJECT, SWARM } from "../json-command";

export function declareControl(program: Command): void {
  jsonCommand(program, "approve", "k7mw Decide")
    .description("Approve a card that awaits your review, or open a phase's gate.")
    .argument("<id>", "a card's, a swarm's or a phase's id, the start of one, or a card's key")
    .argument("[phase]", "the name of a phase of that swarm; by default, the one that waits for you")
    .action(async (id, phase, options) => (await import("./approve")).approve(id, phase, options));

  const verbs = [
    ["retry", "report", SUBJECT, "Try a card again, or a deferred one now. For a swarm, every such card."],
    ["cancel", "report", SUBJECT, "Cancel a card or a swarm, and stop its live runs."],
    ["pause", "k7mw", SWARM, "Start none of a swarm's cards, and let its live runs finish."],
    ["resume", "k7mw", SWARM, "Let a paused swarm carry on."],
  ] as const;
  for (const [verb, example, argument, description] of verbs) {
    jsonCommand(program, verb, example)
      .description(description)
      .argument("<id>", argument)
      .action(async (id, options) => (await import("./control")).control(verb, id, options));
  }
}
