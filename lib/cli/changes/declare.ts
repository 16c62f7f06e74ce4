import type { Command } from "commander";
import { withExitCode } from "../exit";
import { CARD, COMMIT, jsonCommand, SUBJECT, SWARM } from "../json-command";

export function declareChanges(program: Command): void {
  jsonCommand(program, "diff", "k7mw --stat")
    .description("Print what a card has changed in its worktree, or a swarm's done cards together.")
    .argument("<id>", SUBJECT)
    .argument("[path]", "only this file, from the top of the repository")
    .option("--stat", "list the files, with the lines added and removed")
    .action(async (id, path, options) => (await import("./diff")).diff(id, path, options));

  jsonCommand(program, "request-changes", 'parser "Handle an empty file too."')
    .description("Send a card that awaits your review back to its worker.")
    .argument("<card>", CARD)
    .argument("<text>", "what it should change")
    .option(...COMMIT)
    .action(async (card, text, options) =>
      (await import("../agents/agents")).tell("requestChanges", card, text, options),
    );

  jsonCommand(program, "merge", "k7mw --into main")
    .description("Check and merge a swarm's branch into one of yours, or push it.")
    .argument("<swarm>", SWARM)
    .option(
      "--into <branch>",
      "the branch to merge into, which may be new; by default, the one that the swarm was cut from",
    )
    .addOption(
      program.createOption("--push [remote]", "push the swarm's branch instead").preset("origin").conflicts("into"),
    )
    .option("--partial", "take the done cards of a swarm that is not done")
    .option("--no-check", "merge without running the cards' checks on the result")
    .option(...COMMIT)
    .action(withExitCode(async (swarm, options) => (await import("./merge")).merge(swarm, options)));
}
