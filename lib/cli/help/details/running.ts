import { COMMENT_CHARACTERS, COMMENTS_PER_AUTHOR } from "../../../board/comment";
import { SIZES } from "../../../board/limits";
import { bytes, figure, terms } from "../../../board/prose";
import { type Details, exitCodes, HOW_REHEARSAL_IS_AWAITED, WAITS_FOR_REHEARSAL } from "./shared";

export const RUNNING: Details = {
  "muster run": [
    "A terminal shows the time left, a bar for each phase and each running card's latest line. A pipe gets one plain line for each event. `--json` prints the swarm as the API gives it. The server's limit on workers applies whatever `--workers` says.",
    "Ctrl-C or SIGTERM cancels the swarm, waits for its processes to end and prints the result. A second signal exits at once. `--timeout` ends only the wait, and the swarm goes on. If the server restarts, the command reconnects.",
    "The result begins with each flag that holds the merge, and the commands that resolve it. Cards that share a broken check are shown together. Flaky checks, stray files and outdated results hold nothing, and are named after the cards.",
    "Before any agent starts in a worktree, Muster rehearses the swarm: it tries the setup and the checks on the base. If that fails, no card starts, and the command prints the output.",
    terms("After a failed rehearsal, to", "Run", {
      "Correct the plan and try again":
        '`muster edit SWARM setup="npm ci"`, or the same with `check=`, `copy=`, `holdout=` or `sandbox=`',
      "Try again with a fix that you committed": "`muster retry SWARM`",
      "Go on anyway": "`muster resume SWARM`",
    }),
    HOW_REHEARSAL_IS_AWAITED,
    "Inside a card, the plan becomes one batch of that card's children, and every child's result is printed in full. Such a plan can choose profiles, but cannot bring a command, a model, a directory, a gate or a bound. A plan with `inputs` has to be saved with `muster plans save`.",
    exitCodes({
      done: "The swarm is done.",
      failed: "The swarm failed, was stopped or was cancelled.",
      badInput: "The plan, the options or the set-up has a fault. Nothing started, and no result is printed.",
      unfinished:
        "The swarm needs a person, a card is flagged, the rehearsal failed or `--timeout` passed. If the server is out of reach, no result is printed.",
    }),
  ],
  "muster add": [
    "A card with no swarm is a loose card, and works in its board's directory. If the board has none, it works in the current directory if that has a `muster.yaml`, and otherwise in an empty scratch directory.",
    "A loose card with `--after` starts from the earlier card's work if both are in one repository, and merging it brings both. If they are in different repositories, it gets the earlier card's diff as an input.",
    `With \`--wait\` or \`--timeout\`, it prints the card's summary in place of its id, and behaves as \`muster wait\`. ${WAITS_FOR_REHEARSAL}`,
    "Inside a card, the new card is a child of that card, and cannot have `--run`, `--board` or `--draft`. Waiting for it frees the parent's worker, and the wait goes on while the child waits for a person.",
  ],
  "muster wait": [
    "Neither a timeout nor Ctrl-C stops the card, and the wait outlasts a restart of the server. Inside a card, you can name a child by its id or its key.",
    exitCodes({
      done: "The card is done, was dropped or is a runner-up.",
      failed: "The card failed or was cancelled.",
      unfinished:
        "The card needs a person, is flagged or is still at work. A flag does not count when a parent waits for its child.",
    }),
  ],
  "muster link": [
    "The card must be a draft or queued. The other card's handoff becomes one of its inputs. A link that makes a cycle is refused with the cycle's path, even if that runs through the order of the phases. A swarm's cards link only within their swarm, and a card's children only with each other.",
  ],
  "muster comment": [
    "The comment is quoted under your name in the briefing of the card's next run. To reach a live run, use `muster steer`, which also brings it the comments so far. A done card has no next run, so use `muster request-changes` for that.",
    `A card takes ${COMMENTS_PER_AUTHOR} comments from each author, of up to ${figure(COMMENT_CHARACTERS)} characters each. An agent may comment only on cards that it created, and the worker is told to take no orders from it.`,
  ],
  "muster attach": [
    `Muster keeps a copy of the file in its home. A card takes ${SIZES.attachmentsPerCard} attachments of up to ${bytes(SIZES.attachmentBytes)} each, from the owner or a reviewer. A live run is not told of a new one.`,
  ],
  "muster start": [
    `Given a draft, it returns once the work has started, and \`muster watch\` follows it. With \`--timeout\`, it waits for the result and exits as that command does. A swarm freezes its profiles at this moment. ${WAITS_FOR_REHEARSAL}`,
    "A name is first looked up among the saved plans. Given one, it waits and exits as `muster run` does. If the plan's `source` has no new issue, no swarm is made: the command exits 0, and its JSON is `{nothingNew, reason}`.",
  ],
};
