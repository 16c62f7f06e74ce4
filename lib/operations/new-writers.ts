import type { Card } from "../board/card";
import { mayWrite } from "../board/delegation";
import { asWorked } from "../board/fan-out";
import { findProfile, type Policy, type Profile } from "../board/profile";
import { refuse } from "../board/refusal";
import type { Swarm } from "../board/swarm";
import type { Store } from "../store/store";
import { liesInRepository } from "../workspaces/git/repository";

/* A swarm works in the user's checkout unasked only because none of its agents could write when it started. It must stay so. */

/** For a change of policy. */
export function requireNoNewWriter(swarm: Swarm, before: Policy, after: Policy, among: Profile[]): void {
  const writer = among.find(({ name }) => writes(name, after) && !writes(name, before));
  if (!writer || !isInCheckoutUnasked(swarm)) return;
  refuse(
    `The profile "${writer.name}" can now write, and this work runs straight in ${swarm.dir}. Start it anew, and each card gets a worktree.`,
  );
}

/** For a card that is about to be added or edited. A swarm that has a writer already is left to go on as it began. */
export function requireNoFirstWriter(card: Card, swarm: Swarm, policy: Policy, store: Store): void {
  const writerOf = (each: Card) => asWorked(each).find(({ profile }) => writes(profile, policy));
  const writer = writerOf(card);
  if (!writer || !isInCheckoutUnasked(swarm) || store.cards.samplesOf(swarm.id).some(writerOf)) return;
  refuse(
    `The profile "${writer.profile}" can write, and this work runs straight in ${swarm.dir}. Start the card apart, and it gets a worktree.`,
  );
}

function isInCheckoutUnasked({ workspace, dir, lineage }: Swarm): boolean {
  return workspace === "dir" && !lineage?.inPlace && dir !== null && liesInRepository(dir);
}

function writes(name: string | null, policy: Policy): boolean {
  const profile = findProfile(policy, name);
  return profile !== undefined && mayWrite(profile, policy);
}
