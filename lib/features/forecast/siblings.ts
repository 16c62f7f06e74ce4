import { type Card, hasEnded } from "../../board/card";
import { fansOut } from "../../board/fan-out";
import { groupBy } from "../../board/lists";
import type { Services } from "../../operations/call";
import type { SwarmRecords } from "../../plan/records";
import { median } from "../../store/history";
import { secondsIn } from "../../store/remember";

/**
 * What its done siblings took says more of a card than a guess does, or its profile's work in other swarms. Siblings
 * share a phase, a parent and a profile. With none done, those of its profile in the rest of the swarm serve.
 */
export function withSiblingsTimes(records: SwarmRecords, { store, clock }: Services): SwarmRecords {
  const isUnsure = ({ status, basis }: Card) => !hasEnded(status) && (basis === "guess" || basis === "profile");
  if (!records.cards.some(isUnsure)) return records;
  const samples = records.cards.flatMap((card) => {
    const runs = card.status === "done" && !fansOut(card) ? store.runs.timesOfCard(card.id) : [];
    return runs.length === 0 ? [] : kinOf(card).map((kin) => ({ kin, seconds: secondsIn(runs, clock.now()) }));
  });
  const usual = new Map(
    [...groupBy(samples, ({ kin }) => kin)].map(([kin, its]) => [kin, median(its.map(({ seconds }) => seconds))]),
  );
  const cards = records.cards.map((card): Card => {
    const [expected] = isUnsure(card) ? kinOf(card).flatMap((kin) => usual.get(kin) ?? []) : [];
    return expected === undefined ? card : { ...card, expected, basis: "profile" };
  });
  return { ...records, cards };
}

/** Nearest first. Commands of other phases have nothing in common. */
function kinOf({ phaseId, parentId, profile }: Card): string[] {
  return [JSON.stringify([phaseId, parentId, profile]), ...(profile === null ? [] : [JSON.stringify([profile])])];
}
