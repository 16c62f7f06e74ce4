import { type Card, hasEnded } from "../board/card";
import { mayWrite } from "../board/delegation";
import { groupBy } from "../board/lists";
import { commandOfCheck, OF_ONE_CARD, type Policy, type Profile, profileFor } from "../board/profile";
import type { Rehearsed } from "../board/rehearsal";
import type { Swarm } from "../board/swarm";

/** A check that fewer cards share is likely to be about work that is not done yet. */
export const SHARED_BY = 3;

/** A command to try on the base, with the cards that will run it. */
export interface RehearsalItem extends Pick<Rehearsed, "command" | "role"> {
  users: { card: Card; profile: Profile }[];
}

/** A swarm of commands alone costs nothing to try, so it is rehearsed only for its plan's check, or if it asks to be. */
export function wantsRehearsal(swarm: Swarm, cards: Card[], policy: Policy): boolean {
  const isWorthIt = swarm.check !== null || cards.some(({ status, command }) => !hasEnded(status) && command === null);
  return (swarm.rehearse ?? isWorthIt) && rehearsalItems(swarm, cards, policy).length > 0;
}

/** The setup comes first. Cards that go to other machines are left out, since this one may lack their tools. */
export function rehearsalItems(swarm: Swarm, cards: Card[], policy: Policy): RehearsalItem[] {
  const users = (swarm.repository ? cards : []).flatMap((card) => {
    const profile = !hasEnded(card.status) && profileFor(card, policy);
    return profile && profile.queue === undefined ? { card, profile } : [];
  });
  // An agent's processes are confined, so its trial is the one most likely to show a fault.
  users.sort((one, other) => Number(mayWrite(other.profile, policy)) - Number(mayWrite(one.profile, policy)));
  if (users.length === 0) return [];
  const plans = swarm.check && commandOfCheck(swarm.check, policy);
  const items: RehearsalItem[] = swarm.setup === null ? [] : [{ command: swarm.setup, role: "setup", users }];
  if (plans) items.push({ command: plans, role: "plan", users });
  for (const [command, sharers] of groupBy(
    users,
    ({ profile }) => profile.check && commandOfCheck(profile.check, policy),
  )) {
    const isCommon = sharers.length >= SHARED_BY || sharers.some(({ card }) => card.check === null);
    if (command && command !== plans && isCommon) items.push({ command, role: "cards", users: sharers });
  }
  return items.filter(({ command }) => !OF_ONE_CARD.test(command));
}
