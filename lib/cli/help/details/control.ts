import { type Details, WAITS_FOR_REHEARSAL } from "./shared";

export const CONTROL: Details = {
  "muster mark-done": [
    "If a card of a worktree swarm has changes, you must choose `--take-work` or `--leave-work`. With neither, a terminal asks, and anywhere else the command is refused. A card in review cannot be marked done: approve it instead. Only the owner may use this command.",
  ],
  "muster retry": [
    "It takes a card that has failed, was cancelled or is blocked, and tries a deferred card at once. Given a swarm, it retries every card that is still needed and has failed, was cancelled, is deferred or needs attention.",
    "A retry restores all of a card's attempts, unless the card was only waiting out a pause. A person's retry also wakes its profile. An agent starts a new conversation if the card had failed or was cancelled, and otherwise resumes the one that it had. A card with a worktree carries on with the files there. If a reviewer gave up on the card, the reviewer is asked again and the work is not redone.",
    `When the owner retries, the swarm takes up the current config for those cards' profiles, delegates and named checks. A rehearsal takes up what you have since committed to the base, or trusted in \`muster.yaml\`. ${WAITS_FOR_REHEARSAL}`,
  ],
  "muster cancel": [
    "A cancelled card's unfinished children are cancelled too, and its work stays in its worktree for `muster retry`. An experiment ends for good: it keeps its trials, and gets no verdict.",
  ],
  "muster resume": [
    "Only the owner may end someone else's pause. For a loose card whose rehearsal failed, give the card. A paused or failed experiment goes on with the files and profiles that it began with, and the command follows it as `muster compare` does.",
  ],
};
