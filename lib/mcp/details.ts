import { figure, type Passage, seconds, see, terms } from "../board/prose";
import { PAGE_CHARACTERS } from "../runners/briefing-text";
import { REPORT_SECONDS, USUAL_SECONDS } from "./collect";
import { LINES } from "./tools/inspect";

/* For the reference. A model is sent only each tool's description, which has to stay short. */

export const ABOUT_RESULTS: Passage[] = [
  `A call waits for up to ${seconds(USUAL_SECONDS)}, because many clients give up after a minute. \`wait\` sets another limit, and \`0\` returns at once. A client that asks for progress is told how the work stands every ${seconds(REPORT_SECONDS)}.`,
  "Each result says how far it can be trusted: `done (passed check)`, `done (unverified)` or `done (flagged: tests changed)`. A flag's text comes before the worker's words. A swarm that works in git names the branch that has its work. Only a person can approve or drop a card, accept a flag, waive a rehearsal or merge.",
  terms("If", "Then", {
    "The wait ends first": "The answer says that the work is still running, and gives the id to call `wait` with.",
    "A task fails": "That is its result, beside the others. The call itself is an error only if it was refused.",
    "The work needs a person": "The call returns with what is asked. Call `wait` once a person has dealt with it.",
    "The rehearsal fails": "No card starts. The call returns with the output, for a person to deal with.",
    "The call is cancelled, or the connection drops":
      "The work goes on. `list` finds its id, and the same call with the same `idempotencyKey` gets its results.",
    "The server restarts": "The work resumes. `muster mcp` reconnects within the call. Over HTTP, call `wait`.",
    [`The results pass ${figure(PAGE_CHARACTERS)} characters`]:
      "The long ones are cut, and each names the call that reads all of it in pages.",
  }),
];

/** A tool whose description is made for each caller has its first passage here in place of that. */
export const TOOL_DETAILS: Record<string, Passage[]> = {
  delegate: [
    "Hand out a batch of tasks, and get their results in order. The batch becomes a swarm. The description that a model sees lists the profiles, and says which directory the workers get.",
  ],
  submit_plan: [see("plan", "The swarm")],
  start_plan: [
    "Start a saved plan, and get its cards' results. The description that a model sees lists the plans and their inputs.",
  ],
  list: [`It gives ${LINES} at a time, and by default only those that the caller created.`],
  diff: ["An agent may use it only on its own swarms and cards."],
  log: ["An agent may use it only on its own cards."],
  comment: ["On a done card, the answer says that nobody will read the comment."],
  answer: ["An agent may answer only its own cards."],
  claim: [
    "Take the next ready card of an external profile, to do it yourself. The answer has the card's briefing, and a `claim` to give to the tools below.",
  ],
  heartbeat: [
    "`muster mcp` sends heartbeats by itself for as long as it runs. Over HTTP the agent must call this tool, so give the profile a `lease` that is longer than the agent's longest step.",
  ],
  send_message: ["This tool and the next two work only if the claimed card's swarm has `topology: hybrid`."],
};
