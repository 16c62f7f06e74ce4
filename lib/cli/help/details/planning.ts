import { names } from "../../../board/prose";
import { ATTEMPTS } from "../../../features/planner/planner-card";
import { type Details, EXITS_AS_RUN, exitCodes } from "./shared";

export const PLANNING: Details = {
  "muster draft": [
    "The planner is a loose card that works in your directory with its profile's tools. It is shown the descriptions of the other profiles, so that it can choose among them. The draft appears on the board even if this command has ended by then.",
    `It may write phases, and cards with prompts, profiles, estimates, \`after\`, \`owns\`, \`each\`, a number for \`bestOf\` and named checks. It cannot write a command, a model or a directory. A card that an \`each\` names gets an \`output\` that requires the list. If the plan has a fault, such as a cycle, the planner is told and tries again, for ${ATTEMPTS} attempts in all.`,
    exitCodes({
      done: "The draft is ready.",
      failed: "The planner failed or was cancelled.",
      unfinished: "The planner needs a person.",
    }),
  ],
  "muster new": [
    names("Template", "Its shape", {
      single: "One agent does all of it.",
      map: "Each item gets the same job, side by side. With `--find`, one card lists the items and another has `each` over that list.",
      research:
        "Each item is a question. Workers answer them side by side, a verifier checks, and a synthesizer sums up.",
      build:
        "Each item is a part. One card writes a contract, the parts are built side by side, and a last card integrates them.",
      orchestrator: "One agent splits the goal and delegates. Its profile needs the tool `delegate`.",
      "orchestrator-peers": "This is `orchestrator`, with workers that may message each other.",
    }),
    "`--check` goes on the final card, or on every card of a `map`. A saved template can take a new `--goal` or `--profile`. That profile then does every card but the commands, in place of the card's own profile and `model`. Reviewers stay as they were.",
  ],
  "muster templates save": [
    "The template keeps every key of the plan but its board and its directory. So a `scratch` swarm stays in scratch directories on any board, and `workspace: dir` is kept only if the plan said so. It leaves out the same cards as `muster rerun`.",
    "In a terminal, it asks before it replaces a template. `muster undo` brings back one that was replaced or deleted.",
    "A saved template may hold commands, so only the owner sees it. To let an agent or a schedule start a plan, use `muster plans save`.",
  ],
  "muster rerun": [
    "The new swarm has the plan with its later edits and added cards, and uses the current config. Children, items, candidates, comments and attachments are not carried over.",
    "It leaves out cards that were cancelled one by one, dropped, or left as drafts in a swarm that started, and the cards that wait for those. If that would be every card, it keeps them all. Cards that were cancelled with their whole swarm, or by a phase's `need`, are kept. A warning names all that is left out.",
    EXITS_AS_RUN,
  ],
};
