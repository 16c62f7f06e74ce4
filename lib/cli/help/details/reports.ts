import { milliseconds, terms } from "../../../board/prose";
import { MOST_ROWS } from "../../../contract/report-outline";
import { LARGE } from "../../../contract/reports";
import { LONGEST_GAP_MS } from "../../../system/processes/memory-watch";
import type { Details } from "./shared";

export const REPORTS: Details = {
  "muster report": [
    `The report of a running swarm covers it up to now. The terminal and Markdown show ${MOST_ROWS} rows of each section, and JSON has them all. Markdown quotes the start of each result, so read it before you share it. Nothing that an agent wrote becomes markup, a link or a mention there.`,
    "A card's summary is its worker's claim. The facts in brackets before it come from git and from Muster's own records.",
    terms("Section", "What it holds", {
      Outcome: "The status, the time, and how many cards are done, verified, flagged and dropped.",
      "Needs a person":
        "A failed rehearsal, gates, questions, reviews and failures, with how many cards each holds up.",
      Flagged: "Each flag that holds the merge, with what is in doubt.",
      "Flaky checks, Stray files, Built on an older result": "The flags that hold nothing.",
      Unverified: "Done cards for which there is only their worker's word.",
      Large: `Other done cards that changed at least ${LARGE.files} files or ${LARGE.lines} lines.`,
      "Verified, Done": "The other done cards. Done has the commands that nothing tested.",
      "Not done, Dropped": "Cards that ended with no result and hold nothing up, and cards that you dropped.",
      "Other candidates": "The candidates of a `bestOf` that have not won. They count neither as done nor as failed.",
      "Best of several": "Each profile's candidates, passes, wins, time and cost, and the cost of a win.",
      Time: "The time from start to finish, in runs, in failed runs, in models, in tools, and in both at once.",
      "Critical path": "The runs that really held up the finish, and the waits between them, by your clock.",
      Waiting: "For each cause, the time on the critical path and the time summed over all cards.",
      Delegation:
        "Each parent's waves and idle time. A batch begins a wave if it was sent after all earlier ones ended.",
      Usage: "Cost, tokens, prompt reuse, turns, fallbacks, messages and peak memory, also by profile and by model.",
      Advice: "The forecast's advice, such as waves that could have been one batch.",
    }),
    "Each piece of work is counted once, so a card with `each` or `bestOf` is represented by its items or its winner.",
    "The critical path is traced back from the finish, each time to the last thing that a card waited for. Its steps add up to the swarm's whole time. A parent's wait appears as its children's runs, and time behind a limit appears as a wait. To finish sooner, look at the waits on this path: fifty queued cards add up to a large total and may delay nothing.",
    'What Muster could not measure reads "unknown", and is `null` in JSON. If it saw only some runs, the report ends by saying what it leaves out.',
    terms("Figure", "How it is measured", {
      "Model time":
        "It is the time of answered requests, and is unknown for commands and external workers. For a program on its own login, it is what tool calls and waits leave of each prompt.",
      "Tool time":
        "It covers agents' tool calls, whole commands, checks and setup. It is unknown for external workers and for runs lost in a crash.",
      Overlap: "It is the time in which a model and a tool were both at work, in any two runs.",
      Turns: "They are the answered requests, and are unknown for a program on its own login.",
      "Prompt reuse": "It is cached input over all input. A server that counts no cache gives 0%.",
      "Peak memory": `It is the resident memory of all the workers' processes at one moment, without the built-in agent's loop or external workers. It is sampled at gaps of up to ${milliseconds(LONGEST_GAP_MS)}, so a very short command or a spike can be missed, and shared pages count once for each process.`,
      Cancellation: "It says whether every process of the cancelled runs was gone, and how soon.",
    }),
  ],
};
