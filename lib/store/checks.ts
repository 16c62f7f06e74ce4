import { commandOfCheck } from "../board/profile";
import type { Run } from "../board/run";
import type { Store } from "./store";

export interface Check {
  command: string;
  /** One run on a commit answers for all the checks that have the same. */
  key: string;
}

/** A command that names one of these is about its own card. */
const OF_ONE_CARD = /MUSTER_(CARD|ATTEMPT|BRIEFING|HANDOFF)/;

/** The check that a run's work is held to, if any. */
export function checkOf({ cardId, profile, policyId }: Run, store: Store): Check | undefined {
  const policy = profile.check !== null && store.policies.get(policyId);
  if (!policy || profile.check === null) return undefined;
  const command = commandOfCheck(profile.check, policy);
  return { command, key: JSON.stringify([command, profile.env, profile.queue, OF_ONE_CARD.test(command) && cardId]) };
}

export function hasPassed(cardId: string, { command }: Check, commit: string, store: Store): boolean {
  return store.verifications
    .ofCard(cardId)
    .some((each) => each.passed && each.by === command && each.commit === commit);
}
