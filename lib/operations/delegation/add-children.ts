import type { Card } from "../../board/card";
import type { Config } from "../../board/config";
import type { DelegationRequest } from "../../board/delegation";
import { type Batch, type Terms, termsFor } from "../../board/delegation";
import { findProfile, type Policy } from "../../board/profile";
import { Refusal } from "../../board/refusal";
import type { Run } from "../../board/run";
import { allowsProfile } from "../../board/token";
import { inheritanceOfHeir, inheritanceOfNamed } from "../../config/inheritance";
import { cardOf } from "../../plan/records";
import { found } from "../../store/found";
import { tokensBehind } from "../../store/run-tokens";
import type { Store } from "../../store/store";
import type { Transaction } from "../../store/transaction";
import { newId, sha256 } from "../../system/ids";
import { requireRoomForAgents } from "./bound";
import { checkDelegation, type SoundTask } from "./tasks";

/** The terms come from the policy that the run started under, so that they match its tool's description for the whole run. */
export function termsOf(run: Run, store: Store): Terms {
  const swarm = store.swarms.get(run.swarmId);
  const policy = policyOfRun(run, store);
  const tokens = tokensBehind(run, store);
  const profiles = policy.profiles.filter(({ name }) => tokens.every((token) => allowsProfile(token, name)));
  return termsFor(store.cards.get(run.cardId), run.profile, swarm, { ...policy, profiles });
}

/** Returns the id of the batch. */
export function addChildren(tx: Transaction, run: Run, order: DelegationRequest, config: Config): string {
  const { store, now } = tx;
  const parent = store.cards.get(run.cardId);
  if (parent.status !== "running" || store.runs.get(run.id).outcome !== null) {
    throw new Refusal("wrong_state", `The card "${parent.key}" is ${parent.status}, so it can delegate nothing.`);
  }
  const hash = sha256(JSON.stringify(order));
  const madeBefore = findInterrupted(hash, run, store);
  if (madeBefore) {
    tx.write.batches.updateRun(madeBefore.id, run.id);
    return madeBefore.id;
  }

  const terms = termsOf(run, store);
  const siblings = store.handoffs.childrenOf(parent.id);
  const tasks = checkDelegation(
    order,
    terms,
    siblings.map(({ key }) => key),
  );
  const swarm = store.swarms.get(run.swarmId);
  const policy = policyOfRun(run, store);
  requireRoomForAgents(swarm, tasks.length, policy, store);

  const batch = { id: newId(), parentId: parent.id, runId: run.id, mode: order.mode, hash, createdAt: now };
  const sequence = terms.sequential ? parent.id : order.mode === "sequential" ? batch.id : null;
  const first = store.cards.nextPosition(swarm.id);
  const children = tasks.map((task, index): Card => {
    const place = { id: newId(), key: task.key, phaseId: parent.phaseId, position: first + index };
    const planned = {
      priority: parent.priority,
      review: false,
      ...task,
      profile: task.profile ?? terms.defaultProfile ?? undefined,
    };
    const inherited = inheritanceOf(task, terms, run, policy, config);
    const kinship = { parentId: parent.id, batchId: batch.id, depth: parent.depth + 1, sequence, inherited };
    return { ...cardOf(planned, swarm, place, "queued", now), ...kinship, byAgent: true };
  });

  // Where a key is used again, it stands for the newest card that has it.
  const ids = new Map([...siblings, ...children].map(({ key, id }) => [key, id]));
  const dependencies = children.flatMap(({ id: cardId }, index) =>
    (tasks[index]?.after ?? []).map((key) => ({ cardId, afterId: ids.get(key) ?? "" })),
  );
  tx.addBatch({ ...batch, title: order.title ?? children[0]?.title ?? "" }, parent, children, dependencies);
  return batch.id;
}

/** A run that starts again through no fault of its own asks for the same work, and should not have it done twice. */
function findInterrupted(hash: string, run: Run, store: Store): Batch | undefined {
  return store.batches.ofParent(run.cardId).find((batch) => {
    if (batch.hash !== hash || batch.runId === run.id) return false;
    const { attempt, outcome } = store.runs.get(batch.runId);
    if (attempt !== run.attempt || outcome === "handed_off" || outcome === "conflicted") return false;
    // A worker that stopped of its own accord may have seen the failure, and then means to have another go.
    const unwanted = outcome === "interrupted" ? ["cancelled"] : ["cancelled", "failed"];
    return store.handoffs.ofBatch(batch.id).every(({ status }) => !unwanted.includes(status));
  });
}

function inheritanceOf({ profile }: SoundTask, terms: Terms, { profile: parent }: Run, policy: Policy, config: Config) {
  // A card with its own command has no profile to pass on, and the swarm's stands in for it.
  const base = findProfile(policy, profile ?? terms.defaultProfile);
  if (!base) return null;
  return profile
    ? inheritanceOfNamed(base, parent, policy)
    : inheritanceOfHeir(parent.name ? parent : base, policy, config);
}

function policyOfRun({ policyId }: Run, store: Store): Policy {
  return found(store.policies.get(policyId), "policy", policyId);
}
