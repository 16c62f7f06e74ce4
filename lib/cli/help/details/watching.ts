import { figure, names, percent, seconds, terms } from "../../../board/prose";
import {
  FEWEST_PEERS,
  LEAST_TOKENS,
  MOST_OF_A_BUDGET,
  SILENT_SECONDS,
  TIMES_THE_USUAL,
} from "../../../features/live/concerns";
import { type Details, EXITS_AS_RUN } from "./shared";

export const WATCHING: Details = {
  "muster list": [
    "Swarms and loose cards come newest first. With `--status` or `--search`, it also lists the matching cards of every swarm. In a pipe it prints whole cells between tabs, with no headings, so `muster list --status failed | cut -f1` gives ids.",
    "A swarm reads `stopped` if only cancelled cards keep it from finishing. `--status stopped` lists those, and `--status failed` includes them. In JSON, its `status` is `failed` and its `standing` is `stopped`.",
    "`--live` only points runs out. What stops a run is its profile's `stall`, `maxTurns` or budget.",
    names("Concern", "Meaning", {
      looping:
        "The run has repeated one tool call and got the same result three times, with no new call between the last two.",
      silent: `The run has said nothing new for ${seconds(SILENT_SECONDS)}, or for half its \`stall\` if that is less. Waiting, setup and checks do not count.`,
      costly: `The run has spent ${percent(MOST_OF_A_BUDGET)} of its budget. Or it has spent ${figure(LEAST_TOKENS)} tokens, and ${TIMES_THE_USUAL} times the median of at least ${FEWEST_PEERS} other cards of its swarm and profile.`,
    }),
  ],
  "muster show": [
    "For a swarm, it shows the flags, the cards, the time left and any pull request. For a card, it shows the result, artifacts, attachments, messages and comments, and the cards that it received from and handed to. It also names the commit that each check tested, and any file that the worker wrote and the commit lacks.",
    "Each run is named for its purpose, such as `Attempt 2`, `Review`, `Rework 1`, `Follow-up 1` or `Merge`. A running card says when it is setting up, checking, being reviewed or merging.",
    terms("Tag", "Meaning", {
      "`[passed check and review]`": "The result is verified, by the steps that the tag names.",
      "`[flagged: tests changed]`": "The result is in doubt, and holds the merge until you accept it.",
      "`[unverified]`": "There is only the agent's word for it.",
      None: "It is a command that nothing tested, whose exit code is all there is to go by.",
    }),
  ],
  "muster logs": [
    "With `--json`, it prints an array as it grows, one entry to a line, and closes the array on Ctrl-C.",
  ],
  "muster watch": [
    `Given a swarm, it shows that swarm's progress. ${EXITS_AS_RUN} Ctrl-C leaves the swarm running.`,
    "With no swarm, it prints a line for each event. `--json` then prints an array as it grows, one event to a line, and closes the array on Ctrl-C.",
  ],
  "muster cost": [
    "Days are those of your time zone, which `TZ` changes. A cost that is partly unknown reads `at least $1.20`, and one that is wholly unknown reads `unknown`. The total goes to standard error and says what it leaves out, so a pipe gets only the rows.",
    "A request counts at the moment that it ended. Loose cards, shelved swarms and imported archives count, and pruning deletes no request. Muster cannot see what a shell command spends.",
  ],
};
