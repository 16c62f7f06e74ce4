import { isDeepStrictEqual } from "node:util";
import { type Card, hasEnded, retryCard } from "../board/card";
import { isPerson } from "../board/event";
import { asWorked, fansOut } from "../board/fan-out";
import type { PlannedCard } from "../board/plan";
import { findProfile, type Policy, profileFor } from "../board/profile";
import { Refusal, refuse } from "../board/refusal";
import { reviveSwarm, type Swarm } from "../board/swarm";
import { list } from "../board/words";
import { policyWith } from "../config/project/merge";
import { inherit, lineageWith } from "../plan/inherit";
import { readRecords } from "../store/records";
import type { Store } from "../store/store";
import type { Transaction } from "../store/transaction";
import type { Begin, Services } from "./call";
import { requireRetriable, retryMembers, wakeParent } from "./fan-out/family";
import { expectedProject } from "./project/lookup";

/** The policy that the swarm froze or, for a draft, the one that it would freeze now. */
export function policyIn(swarm: Swarm, services: Services): Policy {
  const { store, config } = services;
  return store.policies.get(swarm.policyId) ?? policyWith(config.current, expectedProject(swarm, services));
}

/** A draft and its cards with what they are expected to inherit. A swarm that has started has it already. */
export function withInheritance<Records extends { swarm: Swarm; cards: Card[] }>(
  records: Records,
  services: Services,
): Records {
  if (records.swarm.policyId !== null) return records;
  return inherit(records, expectedProject(records.swarm, services), services.config.current);
}

/** A card's record cannot tell `review: false` from an absent key, so a draft remembers the difference until it inherits. */
export function noteReview(tx: Transaction, swarm: Swarm, key: string, planned: PlannedCard): void {
  const lineage = lineageWith(swarm, key, planned);
  if (swarm.status !== "draft" || isDeepStrictEqual(lineage, swarm.lineage)) return;
  tx.editSwarm(swarm.id, { key }).swarms.update({ ...swarm, lineage });
}

/** Call this after queueing cards, to make sure that someone can do them and that their swarm lets them start. A loose card that was a draft needs `begin`. */
export function admit(tx: Transaction, cards: Card[], swarm: Swarm, services: Services, begin?: Begin): void {
  requireAdmissible(cards, swarm, services);
  if (swarm.status === "cancelled") tx.changeSwarm(reviveSwarm(swarm));
  if (swarm.status === "draft" && swarm.loose) begin?.(readRecords(swarm.id, tx.store));
}

export function requireAdmissible(cards: Card[], swarm: Swarm, services: Services): void {
  requireWorkers(withInheritance({ swarm, cards }, services).cards, policyIn(swarm, services));
  // This refuses one that never started.
  if (swarm.status === "cancelled") reviveSwarm(swarm);
}

/** The failed and cancelled cards that a swarm still has a use for. */
export function lostCards(swarmId: string, store: Store): Card[] {
  const satisfied = new Set(store.phases.ofSwarm(swarmId).flatMap((phase) => (phase.satisfiedAt ? phase.id : [])));
  return store.cards
    .lostIn(swarmId)
    .filter(({ dropped, parentId, phaseId }) => !dropped && parentId === null && !satisfied.has(phaseId));
}

/** A person who retries a card wants it to run: so its profile wakes, and what was denied to it may be asked again. */
export function retry(tx: Transaction, card: Card): Card {
  const retried = retryCard(card);
  const parent = card.parentId === null ? undefined : tx.store.cards.get(card.parentId);
  if (card.role !== null) requireRetriable(card, tx.store);
  else if (parent && hasEnded(parent.status)) {
    refuse(`Its parent "${parent.key}" is ${parent.status}, so nobody would read its result.`);
  }
  if (card.dropped && tx.store.swarms.get(card.swarmId).rebuilding)
    refuse(`"${card.key}" is still being dropped. Try again in a moment.`);
  if (card.dropped && !isPerson(tx.actor))
    throw new Refusal("forbidden", `A person dropped "${card.key}", so only a person may retry it.`);
  tx.changeCard(retried);
  wakeParent(tx, card);
  if (fansOut(card) && hasEnded(card.status)) retryMembers(tx, card, retry);
  if (tx.actor.role === "agent") return retried.next;
  tx.write.permissions.removeDenials(card.id);
  if (card.profile !== null) tx.setStreak(card.profile, undefined);
  return retried.next;
}

export function requireWorkers(cards: Card[], policy: Policy): void {
  const lacksReviewer = ({ review }: Card) => typeof review === "string" && !findProfile(policy, review);
  const unstaffed = cards.flatMap(asWorked).filter((card) => !profileFor(card, policy) || lacksReviewer(card));
  if (unstaffed.length === 0) return;
  const names = unstaffed.map((card) => {
    const missing = lacksReviewer(card) ? card.review : card.profile;
    return missing ? `${card.key} (no profile "${missing}")` : card.key;
  });
  const advice = "Each card needs a command, or a profile that is in the config.";
  refuse(`Nobody can do ${list(names, 10)}. ${advice}`);
}
