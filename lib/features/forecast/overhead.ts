import type { Card } from "../../board/card";
import { sum } from "../../board/lists";
import { commandOfCheck, type Policy, profileFor } from "../../board/profile";
import type { SwarmRecords } from "../../plan/records";

/** Adds the rehearsed times of its setup and its checks to each card's duration. One from history has them already. */
export function withOverhead(records: SwarmRecords, policy: Policy): SwarmRecords {
  // What could not even run says nothing of how long it takes.
  const measured = records.swarm.rehearsal?.results.filter(({ holds }) => !holds) ?? [];
  if (measured.length === 0) return records;
  function overheadOf(card: Card): number {
    const check = profileFor(card, policy)?.check;
    const own = check && commandOfCheck(check, policy);
    return sum(measured, ({ role, command, seconds }) => (role !== "cards" || command === own ? seconds : 0));
  }
  const cards = records.cards.map((card) =>
    card.basis === "guess" || card.basis === "estimate"
      ? { ...card, expected: card.expected + overheadOf(card) }
      : card,
  );
  return { ...records, cards };
}
