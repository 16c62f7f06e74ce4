import { isDeepStrictEqual } from "node:util";
import { fansOut, hasEnded, isDone } from "./order";
import { rule } from "./rules";

/** One is empty, one has an item twice, one is no list, and one is past the bound on added cards. */
const LISTS = [["a", "b", "c"], ["b", "a"], [], ["a", "b", "a"], [{ n: 1 }, null], "none", [..."abcdefghijklm"], [7]];

/** The `files` that a card hands off. */
export function listOf(key) {
  return LISTS[Number(/\d+/.exec(key)?.[0] ?? 0) % LISTS.length];
}

/** The letters are dealt by ids, which no seed decides, so a judge goes by what each candidate handed off. */
export function choiceOf({ candidates, inputs }) {
  const entries = inputs.filter(({ from }) => candidates?.includes(from));
  return entries.toSorted((a, b) => String(a.data?.key).localeCompare(b.data?.key)).at(-1)?.from;
}

/** Call it after every commit, with the ids of the cards that a person has marked done. */
export function judgeFanOuts({ cards }, marked) {
  for (const card of cards.filter(fansOut)) {
    const isEarned = isDone(card) && card.children.length > 0 && !marked.has(card.id);
    (card.each === null ? judgeContest : judgeItems)(card, isEarned);
  }
}

/** Call it when nothing is under way. */
export function judgeMembersAtRest({ cards }) {
  for (const { key, parent, status } of cards.filter((card) => card.role !== null && !hasEnded(card)))
    rule("members", !hasEnded(parent), `${key} is ${status}, though its parent is ${parent.status}`);
}

function judgeItems({ key, each, children, results }, isEarned) {
  const items = [listOf(each)].flat();
  const made = children.map(({ item }) => item.value);
  rule("members", made.length === 0 || isDeepStrictEqual(made, items), `${key} has the items ${JSON.stringify(made)}`);
  if (!isEarned) return;
  rule("members", children.every(isDone), `${key} is done before its items`);
  const [given, own] = [results, children].map((all) => all.map(({ summary }) => summary));
  rule("members", isDeepStrictEqual(given, own), `the results of ${key} are not its items', in their order`);
}

function judgeContest({ key, bestOf, children, summary }, isEarned) {
  const size = bestOf.length ?? bestOf;
  rule("members", [0, size].includes(children.length), `${key} has ${children.length} candidates of ${size}`);
  const winners = children.filter(({ role }) => role === "winner");
  rule("members", winners.length <= 1, `${key} has ${winners.length} winners`);
  if (!isEarned) return;
  const done = children.filter(isDone);
  rule("members", done.length === 1 && done[0] === winners[0], `${key} is done, and not by its winner alone`);
  rule("members", summary === winners[0].summary, `the result of ${key} is not its winner's`);
}
