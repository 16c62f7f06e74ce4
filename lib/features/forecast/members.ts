import { type Card, hasEnded } from "../../board/card";
import { isRetired } from "../../board/contest";
import { fansOut, fieldAt, matchItems, profilesOfCandidates } from "../../board/fan-out";
import { SIZES } from "../../board/limits";
import { groupBy } from "../../board/lists";
import type { Services } from "../../operations/call";
import { judgeOf, memberOf } from "../../plan/members";
import type { SwarmRecords } from "../../plan/records";
import { listOfItems } from "../../store/input-lists";
import { secondsIn } from "../../store/remember";
import type { Store } from "../../store/store";
import { timeLeftOf } from "./situation";

/* A card that fans out does no work itself, so the forecast makes up the members and the judge that it has yet to get. */

/** `unlisted` are the cards whose list is not known yet. Each is given one item. */
export function withMembers(records: SwarmRecords, { store }: Services): { records: SwarmRecords; unlisted: Card[] } {
  const { swarm, cards } = records;
  const membersOf = groupBy(cards, ({ parentId }) => parentId);
  const unlisted: Card[] = [];
  let position = cards.length;
  const coming = cards.filter(isOpenParent).flatMap((parent) => {
    const made = membersOf.get(parent.id) ?? [];
    const items = parent.each === null ? [] : listOf(parent, store);
    if (!items) unlisted.push(parent);
    const missing = items ? matchItems(items, made).members.filter((member) => !member).length : Number(!made[0]);
    const role = parent.each === null ? "candidate" : "item";
    const profiles =
      role === "item"
        ? Array.from({ length: missing }, () => parent.profile)
        : profilesOfCandidates(parent).slice(made.filter((member) => !isRetired(member)).length);
    return profiles.map((profile, index) => {
      const suffix = `-${made.length + index + 1}`;
      const place = { id: parent.id + suffix, key: parent.key + suffix, position: position++, batchId: null };
      const { title, createdAt, byAgent } = parent;
      const member = memberOf(parent, { ...place, title, createdAt, byAgent, role, profile, item: null });
      return store.history.inform(member, swarm);
    });
  });
  return { records: { ...records, cards: cards.concat(coming) }, unlisted };
}

/** Each judge as a child that comes after the candidates. */
export function withJudges(records: SwarmRecords, { store, clock }: Services): SwarmRecords {
  const { swarm, cards, dependencies } = records;
  const judges = cards.flatMap((parent) => {
    const judge = isOpenParent(parent) && parent.status !== "review" && parent.step !== "merge" && judgeOf(parent);
    if (!judge) return [];
    const informed = store.history.inform(judge, swarm);
    const judging = store.runs.ofCard(parent.id).filter(({ purpose, outcome }) => purpose === "review" && !outcome);
    return { ...informed, expected: timeLeftOf(informed.expected, secondsIn(judging, clock.now())) };
  });
  const judgeIds = new Map(judges.map(({ parentId, id }) => [parentId, id]));
  const links = cards.flatMap(({ id, parentId, status }) => {
    const cardId = judgeIds.get(parentId);
    return cardId && !hasEnded(status) ? { cardId, afterId: id } : [];
  });
  return { ...records, cards: cards.concat(judges), dependencies: dependencies.concat(links) };
}

function isOpenParent(card: Card): boolean {
  return fansOut(card) && !hasEnded(card.status);
}

function listOf(card: Card, store: Store): unknown[] | undefined {
  const source = listOfItems(card, store);
  const value = source && fieldAt(source.data, source.path);
  return Array.isArray(value) ? value.slice(0, SIZES.cardsPerSwarm) : undefined;
}
