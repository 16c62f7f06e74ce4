import type { Command } from "commander";
import { withExitCode } from "../exit";
import { CARD, COMMIT, jsonCommand, OR_EXPERIMENT, SUBJECT, SWARM } from "../json-command";

export function declareControl(program: Command): void {
  jsonCommand(program, "approve", ["parser", "k7mw Decide"])
    .helpGroup("Review and merge")
    .summary("Accept a card that is flagged or waits for your review.")
    .description("Approve a card in review, accept a card's flags, open a phase's gate, or waive a failed rehearsal.")
    .argument("<id>", "the id of a card, a swarm or a phase, or a card's key")
    .argument("[phase]", "the name of the phase to open (default: the one that waits for you)")
    .option(...COMMIT)
    .action(async (id, phase, options) => (await import("./approve")).approve(id, phase, options));

  jsonCommand(program, "mark-done", 'parser "Finished by hand." --take-work')
    .description("Mark a card as done without running it, so that the cards after it can start.")
    .argument("<card>", CARD)
    .argument("[summary]", "the result to hand to those cards")
    .addOption(program.createOption("--take-work", "merge its changes without checking them").conflicts("leaveWork"))
    .option("--leave-work", "leave its changes on the card's own branch")
    .action(async (card, summary, options) => (await import("./mark-done")).markDone(card, summary, options));

  const verbs = [
    [
      "retry",
      "report",
      SUBJECT,
      "Try a card again. Given a swarm, retry all its stopped cards, or its failed rehearsal.",
    ],
    ["cancel", "report", SUBJECT + OR_EXPERIMENT, "Cancel a card, a swarm or an experiment, and stop its live runs."],
    [
      "pause",
      "k7mw",
      SWARM + OR_EXPERIMENT,
      "Pause a swarm or an experiment. A swarm's live runs finish, and no new one starts.",
    ],
    [
      "resume",
      "k7mw",
      SWARM + OR_EXPERIMENT,
      "Resume a paused swarm or experiment, or let a swarm go on despite its rehearsal.",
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
