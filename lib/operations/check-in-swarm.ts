import type { Card } from "../board/card";
import { fansOut } from "../board/fan-out";
import type { PlannedCard } from "../board/plan";
import { type Fault, refuseFaults } from "../board/refusal";
import type { Swarm } from "../board/swarm";
import { checkCard } from "../plan/check-card";
import { objectionToList, objectionToPhase } from "../plan/check-fan-out";
import { mayBeCancelled, objectorToKeys } from "../plan/check-graph";
import { plannedCard } from "../plan/export";
import type { Store } from "../store/store";
import type { Services } from "./call";
import { requireApart } from "./fan-out/apart";
import { requireNoFirstWriter } from "./new-writers";
import { objectionToAwaiting } from "./shelf";
import { policyIn, withInheritance } from "./staffing";
import { requireUsableModels } from "./usable-models";

/** Holds a card that is added or edited to the rules of a plan. `card` is the record that `planned` would become. */
export function requireSoundCard(
  planned: PlannedCard,
  card: Card,
  swarm: Swarm,
  services: Services,
  otherFaults: Fault[] = [],
): void {
  const policy = policyIn(swarm, services);
  const { profile, review } = withInheritance({ swarm, cards: [] }, services).swarm;
  const siblings = () => services.store.cards.kinOf(card).filter(({ parentId }) => parentId === card.parentId);
  const context = {
    policy,
    config: services.config.current,
    profile,
    topology: swarm.topology,
    review,
    workspace: swarm.workspace,
    draft: card.status === "draft",
    objectionToKey: objectorToKeys(() => siblings().map(({ key }) => key)),
  };
  refuseFaults([
    ...checkCard(planned, [], context),
    ...checkPlace(planned, card, swarm, services.store),
    ...otherFaults,
  ]);
  requireApart(card, swarm, policy);
  requireNoFirstWriter(card, swarm, policy, services.store);
  if (card.status === "queued") requireUsableModels(swarm, [card], policy, services);
}

function* checkPlace(planned: PlannedCard, card: Card, swarm: Swarm, store: Store): Generator<Fault> {
  if (!fansOut(planned)) return;
  const phase = store.phases.ofSwarm(swarm.id).find(({ id }) => id === card.phaseId);
  const find = (key: string) => {
    const source = store.cards.findByKey(swarm.id, key);
    return source && plannedCard(source, swarm);
  };
  const objections = [
    card.parentId !== null && 'A child cannot have "each" or "bestOf". Remove it.',
    phase && objectionToPhase(planned, phase),
    planned.each && objectionToList(planned.each, find),
  ];
  for (const message of objections) if (message) yield { path: [planned.each ? "each" : "bestOf"], message };
}

/** Why a card of this phase could wait for `earlier` in vain. A new loose card has no phase yet. */
export function objectionToPrerequisite(earlier: Card, phaseId: string | null, store: Store): string | undefined {
  const its = store.phases.get(earlier.phaseId);
  const unsure = its.need !== null && its.id !== phaseId && earlier.status !== "done";
  return objectionToAwaiting(earlier, store) ?? (unsure ? mayBeCancelled(earlier.key, its.name) : undefined);
}
