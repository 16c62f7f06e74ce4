import type { Event } from "../board/event";
import { type Pausable, visitEach } from "../board/pieces";
import type { SwarmUpdate } from "../contract/updates";
import { explainer } from "../scheduler/reasons";
import { EVENTS_PER_PAGE } from "../store/events";
import type { Call, Handlers } from "./call";
import { cardViews } from "./card-view";
import { isNarrowed } from "./rights";
import { atItsPace, readWithoutCards, swarmResult, withMergeInGit } from "./swarm-view";

const RESHAPINGS: Event["type"][] = ["swarm.created", "swarm.edited", "swarm.unshelved", "swarm.pruned"];

export const updateHandlers = {
  async getSwarmUpdate({ id, after }, call) {
    const events = after === undefined ? undefined : eventsSince(id, after, call);
    if (!events) return { ...(await swarmResult(id, call, { brief: true })), whole: true, reasons: [] };
    return withMergeInGit(await atItsPace(id, readChanges(id, events, call), call), call);
  },
} satisfies Partial<Handlers>;

function* readChanges(id: string, events: Event[], call: Call): Pausable<SwarmUpdate> {
  const { store } = call;
  // The reason why a waiting run cannot continue may change without any event about its card.
  const waiting = store.runs.live().filter((run) => run.swarmId === id && run.awaits);
  const changed = new Set([...events, ...waiting].flatMap(({ cardId }) => cardId ?? []));
  const swarm = yield* readWithoutCards(id, call);
  yield;
  const cards = cardViews(store.cardDetails.withIds([...changed]), call, true);
  const isReordered = events.some(({ type, data }) => type === "swarm.edited" && "phase" in data);
  const order = isReordered ? store.cards.idsOf(id) : undefined;
  return { ...swarm, cards, whole: false, order, reasons: yield* reasonsIn(swarm.queue, call) };
}

/**
 * Returns nothing if the events cannot show which cards changed. An edit to a phase changes its cards without an event
 * for each.
 */
function eventsSince(swarmId: string, after: number, { store, scope }: Call): Event[] | undefined {
  if (isNarrowed(scope) || after > store.events.lastId() || store.shelf.titleOf(swarmId) !== undefined)
    return undefined;
  const events = store.events.pageAfter(after, swarmId);
  const isReshaped = events.some(({ type, cardId }) => RESHAPINGS.includes(type) && !cardId);
  return isReshaped || events.length === EVENTS_PER_PAGE ? undefined : events;
}

function* reasonsIn(
  queue: string[],
  { store, dispatcher: { scheduler }, clock }: Call,
): Pausable<SwarmUpdate["reasons"]> {
  const explain = explainer(scheduler, clock.now(), store.cards.get);
  const reasons = new Map<string, SwarmUpdate["reasons"][number]>();
  yield* visitEach(queue.entries(), ([place, id]) => {
    const card = scheduler.graph.cards.get(id)?.card;
    const waitingOn = card ? explain(card) : null;
    const name = `${waitingOn?.text} ${waitingOn?.cardId} ${waitingOn?.until}`;
    const reason = reasons.get(name) ?? { waitingOn, places: [] };
    reason.places.push(place);
    reasons.set(name, reason);
  });
  return [...reasons.values()];
}
