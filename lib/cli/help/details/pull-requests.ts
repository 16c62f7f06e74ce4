import { MOST_ROUNDS } from "../../../board/github";
import { milliseconds, terms } from "../../../board/prose";
import { MOST_FAILURES, PAUSE_MS, REQUEST_MS, SAVED_MS } from "../../../features/github/follow/follower";
import { SLOW_CHECK_MS } from "../../../features/github/follow/look";
import type { Details } from "./shared";

const HOUR_MS = 3_600_000;

export const PULL_REQUESTS: Details = {
  "muster pr": [
    "Git pushes the branch to `origin` under a readable name, with your own credentials and hooks. The pull request is made with the server's `GH_TOKEN`, `GITHUB_TOKEN` or `gh auth token`. For a fork, name the upstream with `--repo`. If `origin` is not on GitHub, the repository of the cards' issues is used. If GitHub lacks the swarm's base, the repository's default branch is used.",
    'The body has the goal, the cost, each card with its change, checks and flags, and "Closes #N" for each issue whose cards are really in it. What you write around that stays. Workers\' text cannot mention people or close other issues.',
    "The pull request is a draft while a flag holds the merge or the swarm has not finished. Work that is flagged for a credential is not pushed at all. Commits that others add to its branch are merged in, and never overwritten. After a drop, a follow-up or an update of your own, run the command again.",
    "While `muster serve` runs, it follows each open pull request whose swarm is not shelved. It never merges one.",
    terms("On GitHub", "Muster", {
      "Checks fail": `Adds one card to fix them, with their logs. It waits up to ${milliseconds(SLOW_CHECK_MS)} for checks that are still running.`,
      "Someone with write access comments on lines":
        "Sends the comment to the card that wrote those lines, as a follow-up.",
      "They comment on the whole, or write a review that is not an approval": "Adds a card for it.",
      "Anyone else, or a bot, comments": "Does nothing.",
      "It is merged or closed": "Stops following it.",
    }),
    "Those cards make one round. They spend from the swarm's budget and are checked like any other. Their work is then pushed, and each comment is answered once. A card that fails keeps its round open until you retry or cancel it.",
    `If more is asked after ${MOST_ROUNDS} rounds, or a push fails ${MOST_FAILURES} times in a row, the pull request is held and appears in \`muster needs\`. Running this command again allows ${MOST_ROUNDS} more rounds. An outage, a rate limit or a bad token loses nothing, and \`muster show\` reports it.`,
    `Muster looks at a pull request every ${milliseconds(PAUSE_MS.least)} at first, and slows to every ${milliseconds(PAUSE_MS.most)} while it stays quiet. GitHub does not charge for a look that finds nothing changed. Over all pull requests, Muster makes at most ${(HOUR_MS + SAVED_MS) / REQUEST_MS} charged requests an hour.`,
  ],
};
