import type { Command } from "commander";
import { withExitCode } from "../exit";
import { CARD, COMMIT, jsonCommand, SUBJECT, SWARM } from "../json-command";
import { parseDuration } from "../options";

const TIMEOUT = ["--timeout <duration>", "stop waiting after this long, such as 90s or 1.5h", parseDuration] as const;

export function declareChanges(program: Command): void {
  jsonCommand(program, "diff", "k7mw --stat")
    .summary("Read what a card or the whole swarm changed.")
    .description("Print the patch of a card, or of all the done cards of a swarm.")
    .argument("<id>", SUBJECT)
    .argument("[path]", "print only this file; the path starts at the top of the repository")
    .option("--stat", "list the files, with the lines added and removed")
    .action(async (id, path, options) => (await import("./diff")).diff(id, path, options));

  jsonCommand(program, "request-changes", 'parser "Handle an empty file too."')
    .description("Send a card back to its worker with your feedback. It may be in review, or done and not yet merged.")
    .argument("<card>", CARD)
    .argument("<text>", "what it should change")
    .option(...COMMIT)
    .action(async (card, text, options) =>
      (await import("../agents/agents")).tell("requestChanges", card, text, options),
    );

  jsonCommand(program, "drop", "parser")
    .description("Remove a card's work from its swarm's branch, along with the cards that depend on it.")
    .argument("<card>", CARD)
    .option("--yes", "drop it without asking")
    .addOption(
      program
        .createOption("--undo", "bring back the card, and the cards that were dropped with it")
        .conflicts("revert"),
    )
    .option("--revert", "start a swarm that reverts a card which you have already merged")
    .option(...TIMEOUT)
    .action(withExitCode(async (card, options) => (await import("./drop")).drop(card, options)));

  jsonCommand(program, "update", "k7mw")
    .description("Merge your new commits into a swarm's branch, and check the result.")
    .argument("<swarm>", SWARM)
    .option("--from <branch>", "the branch, tag or commit to merge (default: the branch that the swarm started from)")
    .option(
      "--profile <name>",
      "the profile that fixes a conflict or a failed check (default: the one that most cards have)",
    )
    .option(...TIMEOUT)
    .action(withExitCode(async (swarm, options) => (await import("./update")).update(swarm, options)));

  jsonCommand(program, "merge", "k7mw --into main")
    .summary("Check the work once more, and merge it into your branch.")
    .description("Check and merge a swarm's branch into one of yours, or push it.")
    .argument("<swarm>", SWARM)
    .option(
      "--into <branch>",
      "the branch to merge into, which may be new (default: the one that the swarm started from)",
    )
    .addOption(
      program.createOption("--push [remote]", "push the swarm's branch instead").preset("origin").conflicts("into"),
    )
    .option("--partial", "take the done cards of a swarm that is not done")
    .option("--no-check", "merge without running the cards' checks on the result")
    .option(...COMMIT)
    .action(withExitCode(async (swarm, options) => (await import("./merge")).merge(swarm, options)));

  jsonCommand(program, "pr", "k7mw --draft")
    .summary("Or send the work to GitHub as a pull request.")
    .description("Push a swarm's branch, and open or update its pull request on GitHub.")
    .argument("<swarm>", SWARM)
    .option("--repo <owner/repo>", "the repository to open it in (default: that of the remote origin)")
    .option("--base <branch>", "the branch to merge into (default: the one that the swarm started from)")
    .option("--draft", "keep it a draft until you pass --no-draft")
    .option("--no-draft", "mark it ready for review, unless flags or unfinished cards keep it a draft")
    .action(async (swarm, options) => (await import("./pr")).pr(swarm, options));
}
