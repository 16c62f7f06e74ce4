import type { Event } from "./event";

interface EventDescription {
  when: string;
  /** The fields of its `data`, besides those of `IN_EVERY_CHANGE`. A test holds them to the code that makes the event. */
  data?: string[];
}

export const IN_EVERY_CHANGE = { card: ["key", "status", "role"], phase: ["phaseId", "name"] };

export const EVENTS: Record<Event["type"], EventDescription> = {
  "board.created": { when: "A board was created.", data: ["name"] },
  "board.changed": { when: "A board's directory or usual profile was changed.", data: ["name"] },
  "board.imported": {
    when: "An archive was imported. `data.events` says how many of the events that follow are its history.",
    data: ["name", "swarms", "events"],
  },

  "swarm.created": { when: "A swarm was stored.", data: ["title", "board", "cards"] },
  "swarm.started": { when: "It was started, and froze its profiles." },
  "swarm.paused": { when: "It was paused." },
  "swarm.resumed": { when: "Its pause was ended." },
  "swarm.cancelled": { when: "It was cancelled." },
  "swarm.settled": { when: "It is done, has failed or needs a person.", data: ["status", "standing"] },
  "swarm.revived": { when: "It had settled, and is running again." },
  "swarm.funded": { when: "Its budget was set.", data: ["budgetTokens", "budgetUsd"] },
  "swarm.rehearsing": { when: "Muster began to try its setup and checks on the base." },
  "swarm.rehearsed": { when: "That rehearsal passed, failed or was waived.", data: ["status"] },
  "swarm.checking": { when: "Its cards came to rest, and the checks of its branch began." },
  "swarm.checked": { when: "Those checks ended. `broken` lists any that fail.", data: ["broken"] },
  "swarm.rebuilding": { when: "Muster began to rebuild its branch without some cards' work." },
  "swarm.rebuilt": { when: "Its branch was rebuilt. `kept` is the ref of the branch as it was.", data: ["kept"] },
  "swarm.chained": { when: "A loose card took the work of earlier cards as its starting point.", data: ["keys"] },
  "swarm.updated": {
    when: "New commits were brought in or, unless it is `clean`, given to a card to bring in.",
    data: ["from", "commit", "commits", "clean"],
  },
  "swarm.merged": { when: "Its branch was merged or pushed.", data: ["into", "pushed", "commit", "url"] },
  "swarm.pull_request": {
    when: "Its pull request was opened or has changed. The actor has the role `github` unless a person asked.",
    data: ["url", "number", "state", "rounds", "held"],
  },
  "swarm.edited": {
    when: "The swarm, or one of its phases or cards, was edited, moved, deleted or brought back. `key` names the card, and `phase` the phase.",
    data: ["title", "key", "phase", "checks", "deleted", "restored", "advice", "imported", "inherited"],
  },
  "swarm.adopted_config": { when: "It took up the current profiles." },
  "swarm.shelved": { when: "It was shelved." },
  "swarm.unshelved": { when: "It was brought back from the shelf." },
  "swarm.pruned": { when: "Its logs, events or workspaces were deleted.", data: ["what"] },

  "phase.approved": { when: "A person approved a phase's gate." },
  "phase.opened": { when: "A phase opened, so its cards may start." },
  "phase.satisfied": { when: "A phase met its `need`." },

  "card.created": {
    when: "A card was added to a swarm that already exists. The cards of a new swarm have no such event.",
    data: ["parentId", "phase"],
  },
  "card.queued": {
    when: "It was queued. With `marked`, it was marked done and its work is yet to be merged.",
    data: ["marked"],
  },
  "card.reordered": { when: "Its place in the queue changed.", data: ["priority"] },
  "card.linked": { when: "It was made to wait for another card.", data: ["after"] },
  "card.unlinked": { when: "One of its dependencies was removed.", data: ["after"] },
  "card.commented": { when: "Someone commented on it." },
  "card.attached": { when: "A file was attached to it.", data: ["attachmentId", "name"] },
  "card.detached": { when: "An attachment was removed from it.", data: ["attachmentId", "name"] },
  "card.delegated": { when: "It got a batch of children, items or candidates.", data: ["batchId", "tasks", "of"] },
  "card.started": { when: "A run of it started.", data: ["attempt", "step"] },
  "card.submitted": { when: "Its worker handed off a result, which is now to be checked." },
  "card.verified": { when: "A check, a schema or a review gave its verdict.", data: ["kind", "by", "passed"] },
  "card.flagged": { when: "Its flags changed.", data: ["flags"] },
  "card.accepted": { when: "A person accepted its flags.", data: ["flags"] },
  "card.checked": { when: "It passed its checks, and goes on to its review or its merge." },
  "card.in_review": { when: "It awaits a person's review.", data: ["detail"] },
  "card.approved": { when: "Its review approved it, and it goes on to its merge." },
  "card.changes_requested": { when: "A person or a reviewer sent it back to its worker.", data: ["round"] },
  "card.conflicted": { when: "Its merge conflicted, and it went back to its worker." },
  "card.done": { when: "It is done. With `marked`, the owner marked it so.", data: ["marked"] },
  "card.attempt_failed": {
    when: "An attempt failed, and it will be tried again.",
    data: ["error", "attempt", "until"],
  },
  "card.failed": { when: "It failed for good.", data: ["error"] },
  "card.deferred": { when: "It was put off, and used no attempt.", data: ["reason", "until"] },
  "card.interrupted": { when: "Its run was lost, and it was queued again.", data: ["reason"] },
  "card.blocked": { when: "It waits for a person.", data: ["on", "question"] },
  "card.answered": { when: "Its question was answered." },
  "card.permitted": { when: "An action of its agent was allowed or denied.", data: ["allowed", "action"] },
  "card.funded": {
    when: "Its budget was set, or the swarm's budget that had stopped it.",
    data: ["budgetTokens", "budgetUsd"],
  },
  "card.steered": { when: "Its agent was sent a message." },
  "card.retried": { when: "It was retried." },
  "card.cancelled": { when: "It was cancelled. With `surplus`, it was no longer needed.", data: ["surplus"] },
  "card.reopened": {
    when: "It was done, and was sent back for a follow-up. Its work so far lies between the commits `base` and `head`.",
    data: ["round", "base", "head"],
  },
  "card.dropped": { when: "Its work was taken off the branch.", data: ["with"] },
  "card.restored": { when: "Its drop was undone." },
  "card.chosen": { when: "It became the winner of a `bestOf`." },
  "card.withdrawn": { when: "It is out of its `bestOf`, or is no longer the winner." },

  "run.claimed": { when: "A machine took a run from its queue.", data: ["key", "machine"] },
  "run.metered": {
    when: "A model request was recorded.",
    data: ["model", "fallback", "inputTokens", "outputTokens", "cachedTokens"],
  },
  "run.staged": { when: "A run's stage changed, as from setting up to working.", data: ["stage"] },
  "run.stopped": { when: "A run ended after its card had moved on, as after a cancel.", data: ["key"] },

  "message.sent": { when: "A card sent a message.", data: ["key", "messageId", "to", "toId"] },
  "message.delivered": { when: "A worker of the recipient was given a message.", data: ["key", "messageId"] },
  "message.refused": { when: "A card reached a limit on messages.", data: ["key", "reason"] },
  "note.added": { when: "A note was added to a swarm's shared notes.", data: ["noteId", "key"] },

  "machine.joined": { when: "A machine began to serve a queue.", data: ["name", "queue", "capacity"] },
  "machine.left": { when: "A machine stopped serving its queue.", data: ["name", "queue", "capacity", "how"] },
  "profile.rested": { when: "A profile began to rest after repeated failures.", data: ["name", "error"] },
  "profile.woken": { when: "A resting profile was woken.", data: ["name"] },
  "token.created": { when: "A token or a sign-in link was made.", data: ["name", "role"] },
  "token.signed_in": { when: "A sign-in link was opened.", data: ["name"] },
  "token.revoked": { when: "A token was revoked.", data: ["name"] },
  "project.trusted": { when: "A repository's `muster.yaml` was trusted.", data: ["root", "digest"] },
  "template.saved": { when: "A template was saved.", data: ["name"] },
  "template.deleted": { when: "A template was deleted.", data: ["name"] },
  "experiment.created": { when: "An experiment was started.", data: ["id", "title", "board"] },
  "experiment.changed": {
    when: "An experiment changed its status, or moved to another swarm.",
    data: ["id", "status", "board"],
  },
  "experiment.deleted": { when: "An experiment was deleted.", data: ["id", "title", "board"] },
  "plan.saved": { when: "A plan was saved under a name.", data: ["name", "board"] },
  "plan.deleted": { when: "A saved plan was deleted.", data: ["name", "board"] },
  "schedule.saved": {
    when: "A schedule was saved, paused or resumed.",
    data: ["name", "plan", "cron", "timeZone", "paused"],
  },
  "schedule.deleted": { when: "A schedule was deleted.", data: ["name"] },
  "schedule.fired": {
    when: "One of a schedule's times came, whether or not it started a swarm. With `repeated`, its `reason` is that of the last time.",
    data: ["name", "board", "dueAt", "outcome", "reason", "repeated"],
  },
  "trash.erased": { when: "An entry of the trash was deleted for good.", data: ["kind", "name"] },
  "webhook.attempted": {
    when: "Muster tried to deliver a webhook's message.",
    data: ["id", "webhook", "state", "tries", "error"],
  },
};
