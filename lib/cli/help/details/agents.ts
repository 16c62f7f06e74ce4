import { BOUNDS } from "../../../board/limits";
import { MESSAGING } from "../../../board/message";
import { figure, seconds, see } from "../../../board/prose";
import { type Details, exitCodes } from "./shared";

export const AGENTS: Details = {
  "muster answer": [
    "An agent resumes the same conversation with your answer. The owner's answer also lets a card go on whose list of items is longer than `delegation.maxCards`.",
  ],
  "muster steer": [
    "The built-in agent reads it before its next turn, and cannot finish with it unread. An agent program's turn is cancelled, and the message becomes its next prompt. A queued card gets it when it starts, and a parent that waits for its children gets it when the wait ends.",
  ],
  "muster permit": [
    `The answer holds for that action on that card. If nobody answers for ${seconds(BOUNDS.permissionHoldSeconds)}, the agent program is ended to free its worker, and a later answer resumes its session.`,
  ],
  "muster budget": [
    "Each figure is a new total, and is not added to the old one. A limit that is already spent is refused. For a card, `none` also lifts its profile's limit.",
  ],
  "muster adopt-config": [
    "A swarm freezes its profiles when it starts, so that an edit of the config cannot change work that is under way. This gives it the current profiles, delegation settings and named checks, including those of a trusted `muster.yaml`. Limits, endpoints, MCP servers and keys are never frozen.",
    "It is refused if an agent would then begin to write straight into your checkout, unless the plan asked for `workspace: dir`.",
  ],
  "muster wake": [
    `An agent profile rests when ${BOUNDS.failuresAlike} of its cards in a row fail with the same error, and its other cards stay queued. Fix the cause before you wake it. Swarms then use the profile as the config has it now.`,
  ],
  "muster send": [
    "It works only in a swarm with `topology: hybrid`. Like `muster inbox` and `muster peers`, it speaks for a card, so it needs that run's token in `MUSTER_TOKEN`.",
    `A message may have ${figure(MESSAGING.characters)} characters. A card may send ${MESSAGING.roundsPerPair} to any one peer and ${MESSAGING.sentPerCard} in all, and may receive ${MESSAGING.receivedPerCard}. A run may wait for ${seconds(MESSAGING.waitingPerRun)} in all. A retry starts the counts of sent messages again.`,
    see("worker-tools", "Waiting for a reply"),
    exitCodes({
      done: "The message was sent and, with `--wait`, answered.",
      failed: "The message is undeliverable.",
      unfinished: "The wait ended with no reply.",
    }),
  ],
  "muster inbox": [exitCodes({ done: "It printed any messages.", unfinished: "The wait ended with no message." })],
  "muster peers": [
    "A card's peers are the other cards of its plan, and its children. A child's peers are its parent, its siblings and its own children. A card's `peers` key narrows whom it may write to, but not who may write to it.",
  ],
  "muster messages": ["A message is `queued`, `delivered` or `undeliverable`.", see("worker-tools", "Delivery")],
  "muster note": [
    `Cards read the notes only when they ask, so a note interrupts nobody. One author may add ${MESSAGING.notesPerAuthor} notes. Once a swarm has ${figure(MESSAGING.notesPerSwarm)}, only people may add more.`,
  ],
};
