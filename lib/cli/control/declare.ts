import type { Command } from "commander";
import { withExitCode } from "../exit";
import { CARD, COMMIT, jsonCommand, OR_EXPERIMENT, SUBJECT, SWARM } from "../json-command";

export function declareControl(program: Command): void {
  jsonCommand(program, "approve", "k7mw Decide")
    .description("Approve a card in review, accept a card's flags, open a phase's gate, or waive a failed rehearsal.")
    .argument("<id>", "a card's, a swarm's or a phase's id, the start of one, or a card's key")
    .argument("[phase]", "the name of a phase of that swarm; by default, the one that waits for you")
    .option(...COMMIT)
    .action(async (id, phase, options) => (await import("./approve")).approve(id, phase, options));

  jsonCommand(program, "mark-done", 'parser "Finished by hand." --take-work')
    .description("Count a card as done without running it, which releases what follows it.")
    .argument("<card>", CARD)
    .argument("[summary]", "its handoff")
    .addOption(program.createOption("--take-work", "merge what it has changed, unchecked").conflicts("leaveWork"))
    .option("--leave-work", "leave what it has changed on its own branch")
    .action(async (card, summary, options) => (await import("./mark-done")).markDone(card, summary, options));

  const verbs = [
    [
      "retry",
      "report",
      SUBJECT,
      "Try a card again, or a deferred one now. For a swarm, every such card, or its rehearsal.",
    ],
    ["cancel", "report", SUBJECT + OR_EXPERIMENT, "Cancel a card, a swarm or an experiment, and stop its live runs."],
    [
      "pause",
      "k7mw",
      SWARM + OR_EXPERIMENT,
      "Start none of a swarm's cards, and let its live runs finish. Or pause an experiment.",
    ],
    [
      "resume",
      "k7mw",
      SWARM + OR_EXPERIMENT,
      "Let a swarm carry on that is paused or held by its rehearsal, or an experiment.",
    ],
  ] as const;
  for (const [verb, example, argument, description] of verbs) {
    const command = jsonCommand(program, verb, example);
    if (verb === "retry") command.option("--skip-cancelled", "leave a swarm's cancelled cards as they are");
    command
      .description(description)
      .argument("<id>", argument)
      .action(
        withExitCode(async (id, options) =>
          (await import("./control")).control(verb, id, options).catch(async (error) => {
            if (verb === "retry") throw error;
            return (await import("../compare/verbs")).onExperiment(verb, id, error, options);
          }),
        ),
      );
  }
}
