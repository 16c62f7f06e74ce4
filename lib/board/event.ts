import { z } from "zod";

export const actorSchema = z.object({
  role: z.enum(["owner", "agent", "reviewer", "worker", "run", "schedule", "experiment", "github", "dispatcher"]),
  name: z.string().describe("For a run, its id."),
});

export type Actor = z.infer<typeof actorSchema>;

export const OWNER: Actor = { role: "owner", name: "owner" };
export const DISPATCHER: Actor = { role: "dispatcher", name: "dispatcher" };

export function isPerson({ role }: Actor): boolean {
  return role === "owner" || role === "reviewer";
}

export const eventTypeSchema = z.enum([
  "board.created",
  "board.changed",
  "board.imported",
  "swarm.created",
  "swarm.started",
  "swarm.paused",
  "swarm.resumed",
  "swarm.cancelled",
  "swarm.settled",
  "swarm.revived",
  "swarm.funded",
  "swarm.rehearsing",
  "swarm.rehearsed",
  "swarm.checking",
  "swarm.checked",
  "swarm.rebuilding",
  "swarm.rebuilt",
  "swarm.chained",
  "swarm.updated",
  "swarm.merged",
  "swarm.pull_request",
  "swarm.edited",
  "swarm.adopted_config",
  "swarm.shelved",
  "swarm.unshelved",
  "swarm.pruned",
  "phase.approved",
  "phase.opened",
  "phase.satisfied",
  "card.created",
  "card.queued",
  "card.reordered",
  "card.linked",
  "card.unlinked",
  "card.commented",
  "card.attached",
  "card.detached",
  "card.delegated",
  "card.started",
  "card.submitted",
  "card.verified",
  "card.flagged",
  "card.accepted",
  "card.checked",
  "card.in_review",
  "card.approved",
  "card.changes_requested",
  "card.conflicted",
  "card.done",
  "card.attempt_failed",
  "card.failed",
  "card.deferred",
  "card.interrupted",
  "card.blocked",
  "card.answered",
  "card.permitted",
  "card.funded",
  "card.steered",
  "card.retried",
  "card.cancelled",
  "card.reopened",
  "card.dropped",
  "card.restored",
  "card.chosen",
  "card.withdrawn",
  "message.sent",
  "message.delivered",
  "message.refused",
  "note.added",
  "machine.joined",
  "machine.left",
  "run.claimed",
  "run.metered",
  "run.staged",
  "run.stopped",
  "profile.rested",
  "profile.woken",
  "token.created",
  "token.signed_in",
  "token.revoked",
  "project.trusted",
  "template.saved",
  "template.deleted",
  "experiment.created",
  "experiment.changed",
  "experiment.deleted",
  "plan.saved",
  "plan.deleted",
  "schedule.saved",
  "schedule.deleted",
  "schedule.fired",
  "trash.erased",
  "webhook.attempted",
]);

export const eventSchema = z
  .object({
    id: z.int().describe("Rises with every event. Resume the stream from it."),
    at: z.number(),
    type: eventTypeSchema,
    actor: actorSchema,
    swarmId: z.string().nullable(),
    cardId: z.string().nullable(),
    data: z.record(z.string(), z.unknown()),
  })
  .meta({ id: "Event" });

export type Event = z.infer<typeof eventSchema>;

/** What a verb returns: the updated record, and the event that says what happened. */
export interface Change<Subject> {
  next: Subject;
  type: Event["type"];
  data?: Event["data"];
}
