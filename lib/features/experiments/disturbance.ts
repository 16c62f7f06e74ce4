import type { Actor, Event } from "../../board/event";
import type { Store } from "../../store/store";

/** A trial's own agents act as runs or workers, and the experiment as itself. */
const OUTSIDERS: Actor["role"][] = ["owner", "reviewer", "agent"];

/** The actions that would change a trial's time, spending or outcome. Each text goes between "Somebody" and the trial's title. */
const DEEDS: Partial<Record<Event["type"], string>> = {
  "swarm.paused": "paused",
  "swarm.cancelled": "cancelled",
  "swarm.edited": "edited",
  "swarm.funded": "changed the budget of",
  "swarm.adopted_config": "changed the profiles of",
  "note.added": "left a note in",
  "card.created": "added a card to",
  "card.cancelled": "cancelled a card of",
  "card.dropped": "dropped a card of",
  "card.retried": "retried a card of",
  "card.reopened": "reopened a card of",
  "card.changes_requested": "sent back a card of",
  "card.done": "finished a card of",
  "card.chosen": "chose a winner in",
  "card.reordered": "reordered",
  "card.linked": "linked a card of",
  "card.unlinked": "unlinked a card of",
  "card.funded": "changed a budget in",
  "card.commented": "commented in",
  "card.attached": "attached a file in",
  "card.steered": "steered a card of",
  "card.answered": "answered a question in",
  "card.permitted": "answered a question in",
};

/** Returns a function that tells, in a sentence, the first thing that has been done by hand to any of these swarms. */
export function watchForHands(swarmIds: Set<string>, store: Store): () => string | undefined {
  const cursors = new Map<string, number>();
  return () => {
    for (const swarmId of swarmIds) {
      const next = () => store.events.pageAfter(cursors.get(swarmId) ?? 0, swarmId);
      for (let page = next(); page.length > 0; page = next()) {
        for (const { id, type, actor } of page) {
          const deed = OUTSIDERS.includes(actor.role) && DEEDS[type];
          if (deed) return `Somebody ${deed} "${store.swarms.get(swarmId).title}".`;
          cursors.set(swarmId, id);
        }
      }
    }
    return undefined;
  };
}
