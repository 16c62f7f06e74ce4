import { takesProfile } from "../../board/fan-out";
import { findProfile } from "../../board/profile";
import { badInput } from "../../board/refusal";
import type { Swarm } from "../../board/swarm";
import { noSuch, shorten } from "../../board/words";
import { plannedCard } from "../../plan/export";
import type { Store } from "../../store/store";
import type { GraphWriter } from "../../store/transaction";
import type { Call } from "../call";
import { requireSoundCard } from "../check-in-swarm";
import { requireNoFirstWriter } from "../new-writers";
import { policyIn, requireWorkers } from "../staffing";
import { requireUsableModels } from "../usable-models";
import { isEditable, rewrite } from "./cards";

/* A setting that was given once for many cards can be corrected with one edit. */

/** As in a plan, the swarm's profile does the cards that name nobody else. Those that are under way keep theirs. */
export function restaff(swarm: Swarm, former: string | null, graph: GraphWriter, call: Call): void {
  const { store } = call;
  const policy = policyIn(swarm, call);
  if (swarm.profile !== null && !findProfile(policy, swarm.profile)) {
    const names = policy.profiles.flatMap(({ name }) => name ?? []);
    throw badInput([{ path: ["profile"], message: noSuch("profile", swarm.profile, names) }]);
  }
  const heirs = store.cards
    .ofSwarm(swarm.id)
    .filter((card) => card.parentId === null && takesProfile(card))
    .filter((card) => (card.profile === null || card.profile === former) && isEditable(card, store))
    .map((card) => ({ ...card, profile: swarm.profile }));
  const queued = heirs.filter(({ status }) => status === "queued");
  if (heirs[0]) requireNoFirstWriter(heirs[0], swarm, policy, store);
  requireWorkers(queued, policy);
  requireUsableModels(swarm, queued, policy, call);
  for (const card of heirs) {
    if (card.model !== null) requireSoundCard(plannedCard(card, swarm), card, swarm, call);
    rewrite(store.history.inform(card, swarm), graph, store);
  }
}

export function correctCheck(
  swarmId: string,
  old: string,
  check: string | null,
  graph: GraphWriter,
  store: Store,
): void {
  const holders = store.cards
    .ofSwarm(swarmId)
    .filter((card) => card.parentId === null && card.check === old && isEditable(card, store));
  if (holders.length === 0) {
    const message = `No card that can still be edited has the check "${shorten(old, 80)}".`;
    throw badInput([{ path: ["cardChecks"], message }]);
  }
  for (const card of holders) rewrite({ ...card, check }, graph, store);
}
