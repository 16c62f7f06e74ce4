import type { Card } from "../board/card";
import { sourceOfItems } from "../board/fan-out";
import { SIZES } from "../board/limits";
import type { Phase } from "../board/phase";
import { addedCardSchema } from "../board/plan";
import { badInput, type Fault, Refusal } from "../board/refusal";
import type { Swarm } from "../board/swarm";
import { noSuch } from "../board/words";
import { check } from "../config/document/check";
import { spareKey } from "../plan/layout";
import { cardOf } from "../plan/records";
import type { Store } from "../store/store";
import type { Transaction } from "../store/transaction";
import { newId } from "../system/ids";
import { type Call, change, type Handler } from "./call";
import { cardDetail } from "./card-view";
import { objectionToPrerequisite, requireSoundCard } from "./check-in-swarm";
import { requireRoomForAgents } from "./delegation/bound";
import { once } from "./once";
import { requireCardAllowed } from "./owner-only";
import { forbid, requireControl } from "./rights";
import { admit, noteReview, policyIn, withInheritance } from "./staffing";
import { takeUpAdditions } from "./take-up-config";
import { waitForCard } from "./wait";

export const addCard: Handler<"addCard"> = async ({ id: swarmId, card, draft = false, wait, idempotencyKey }, call) => {
  call.config.fresh();
  const id = await change(call, (tx) =>
    once(tx, idempotencyKey, ["addCard", swarmId, card, draft], () =>
      add(tx, tx.store.swarms.get(swarmId), card, draft, call),
    ),
  );
  await waitForCard(id, wait, call);
  return cardDetail(id, call);
};

function add(tx: Transaction, found: Swarm, input: unknown, asDraft: boolean, call: Call): string {
  const { store } = tx;
  requireControl(found, call);
  const { value: planned, faults } = check(addedCardSchema, input);
  const swarm = takeUpAdditions(tx, found.id, planned ?? {}, call);
  // An agent may start a saved plan that has a sandbox setting. A card that the agent added would then get that setting
  // too.
  if (swarm.sandbox !== null && call.actor.role !== "owner") {
    forbid(`The swarm "${swarm.title}" has a "sandbox" setting, so only the owner may add to it. Start another.`);
  }
  const position = store.cards.nextPosition(swarm.id);
  requireRoom(swarm, position);
  const policy = policyIn(swarm, call);
  const { profile, review } = withInheritance({ swarm, cards: [] }, call).swarm;
  if (planned) requireCardAllowed(planned, { policy, profile, review: null }, call);
  if (review !== null && (planned?.review ?? review) !== review && call.actor.role !== "owner")
    forbid(`Only the owner may replace the review of the swarm "${swarm.title}". Leave "review" out.`);
  if (!planned || faults.length > 0) throw badInput(faults);

  const isTaken = (key: string) => store.cards.findByKey(swarm.id, key) !== undefined;
  const key =
    planned.key ?? spareKey(position + 1, (spare) => isTaken(spare) || store.trash.namesFrom(swarm.id).has(spare));
  const phases = store.phases.ofSwarm(swarm.id);
  const phase = planned.phase === undefined ? phases.at(-1) : phases.find(({ name }) => name === planned.phase);
  if (isTaken(key))
    faults.push({ path: ["key"], message: `The swarm already has a card "${key}". Choose another key.` });
  if (!phase) faults.push({ path: ["phase"], message: noSuch("phase", planned.phase ?? "", phases) });
  const source = planned.each === undefined ? [] : [sourceOfItems(planned.each, isTaken).key];
  const after = phase ? findPrerequisites([...(planned.after ?? []), ...source], phase, phases, store, faults) : [];

  const place = { id: newId(), key, phaseId: phase?.id ?? "", position };
  const card = cardOf(planned, swarm, place, asDraft || swarm.status === "draft" ? "draft" : "queued", tx.now);
  requireSoundCard(planned, card, swarm, call, faults);
  const byAgent = call.actor.role === "agent";
  if (byAgent) requireRoomForAgents(swarm, 1, policy, store);
  tx.addCard({ ...card, byAgent }, after);
  noteReview(tx, swarm, key, planned);
  if (card.status === "queued") admit(tx, [card], swarm, call);
  return card.id;
}

export function requireRoom(swarm: Swarm, size: number): void {
  if (swarm.loose) throw new Refusal("wrong_state", "A loose card stands alone. Create another with POST /api/cards.");
  if (size < SIZES.cardsPerSwarm) return;
  throw new Refusal("too_large", `A swarm holds ${SIZES.cardsPerSwarm.toLocaleString("en")} cards. Start another.`);
}

/** Returns their ids, and adds to `faults` for each that this card could not wait for. */
function findPrerequisites(keys: string[], phase: Phase, phases: Phase[], store: Store, faults: Fault[]): string[] {
  return [...new Set(keys)].flatMap((key) => {
    const earlier = store.cards.findByKey(phase.swarmId, key);
    const message = earlier
      ? (objectionToPrerequisite(earlier, phase.id, store) ?? cycle(earlier, phase, phases))
      : noSuch("card", key, store.cards.keysOf(phase.swarmId));
    if (message) faults.push({ path: ["after"], message });
    return earlier?.id ?? [];
  });
}

function cycle(earlier: Card, phase: Phase, phases: Phase[]): string | undefined {
  const its = phases.find(({ id }) => id === earlier.phaseId);
  if (!its || its.id === phase.id || earlier.status === "done") return undefined;
  // Nothing depends on a new card yet, so a cycle can only run through a barrier that will wait for it.
  const between = phases.slice(phase.position + 1, its.position + 1);
  if (!between.some(({ barrier, openedAt }) => barrier && openedAt === null)) return undefined;
  return `That is a cycle: ${earlier.key} is in the phase "${its.name}", which waits for the phase "${phase.name}". Add the card to a later phase.`;
}
