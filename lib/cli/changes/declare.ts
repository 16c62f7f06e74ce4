import type { Command } from "commander";
import { withExitCode } from "../exit";
import { CARD, COMMIT, jsonCommand, SUBJECT, SWARM } from "../json-command";
import { parseDuration } from "../options";

const TIMEOUT = ["--timeout <duration>", "stop waiting after this long, such as 90s or 1.5h", parseDuration] as const;

export function declareChanges(program: Command): void {
  jsonCommand(program, "diff", "k7mw --stat")
    .description("Print what a card has changed in its worktree, or a swarm's done cards together.")
    .argument("<id>", SUBJECT)
    .argument("[path]", "only this file, from the top of the repository")
    .option("--stat", "list the files, with the lines added and removed")
    .action(async (id, path, options) => (await import("./diff")).diff(id, path, options));

  jsonCommand(program, "request-changes", 'parser "Handle an empty file too."')
    .description("Send a card back to its worker: one that awaits your review, or a done one that you have not merged.")
    .argument("<card>", CARD)
    .argument("<text>", "what it should change")
    .option(...COMMIT)
    .action(async (card, text, options) =>
      (await import("../agents/agents")).tell("requestChanges", card, text, options),
    );

  jsonCommand(program, "drop", "parser")
    .description("Take a card's work off its swarm's branch, with all that rests on it, and check what is left.")
    .argument("<card>", CARD)
    .option("--yes", "do not ask")
    .addOption(program.createOption("--undo", "bring it back, with all that went with it").conflicts("revert"))
    .option("--revert", "for a card that you have merged: start a swarm that reverts it")
    .option(...TIMEOUT)
    .action(withExitCode(async (card, options) => (await import("./drop")).drop(card, options)));

  jsonCommand(program, "update", "k7mw")
    .description("Bring the base's new commits into a swarm's branch, and check the result.")
    .argument("<swarm>", SWARM)
    .option("--from <branch>", "what to bring in; by default, the branch that the swarm was cut from")
    .option("--profile <name>", "who mends a conflict or a failed check; by default, the profile of most of its cards")
    .option(...TIMEOUT)
    .action(withExitCode(async (swarm, options) => (await import("./update")).update(swarm, options)));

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

  jsonCommand(program, "pr", "k7mw --draft")
    .description("Push a swarm's branch, open or update its pull request on GitHub, and follow that.")
    .argument("<swarm>", SWARM)
    .option("--repo <owner/repo>", "by default, the one that the remote origin names")
    .option("--base <branch>", "the branch to merge into; by default, the one that the swarm was cut from")
    .option("--draft", "make it a draft, and keep it one")
    .option("--no-draft", "mark it ready for review, unless flags or unfinished cards keep it a draft")
    .action(async (swarm, options) => (await import("./pr")).pr(swarm, options));
}
