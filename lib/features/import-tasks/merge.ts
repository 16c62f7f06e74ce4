import { isDeepStrictEqual } from "node:util";
import type { Plan, PlannedCard, PlannedPhase } from "../../board/plan";
import { TRASH_DAYS } from "../../board/trash";
import { list } from "../../board/words";

type Card = PlannedCard & { key: string; phase: string };
type Phase = PlannedPhase & { name: string };

/** Three versions of one thing: as last imported, as the file has it now, and as the draft has it now. */
type Versions<Value> = [last: Value, file: Value, draft: Value];

const KEPT = `What is removed goes to the trash, and can be brought back for ${TRASH_DAYS} days.`;

/** Takes what has changed in the file since the last import, and keeps every other edit of the draft. */
export function mergePlans(...plans: Versions<Plan>): Plan {
  const cards = mergeLists(each(plans, cardsOf), ({ key }) => key);
  const merged = mergeLists(each(plans, phasesOf), ({ name }) => name);
  // A card may be in a phase that the other side has removed.
  const known = new Map([...phasesOf(plans[2]), ...phasesOf(plans[1]), ...merged].map((phase) => [phase.name, phase]));
  const wanted = new Set([...merged.map(({ name }) => name), ...cards.map(({ phase }) => phase)]);
  const order = mergeOrders(each(plans, (plan) => phasesOf(plan).map(({ name }) => name)));
  const phases = new Map<string, Phase & { cards: PlannedCard[] }>();
  for (const name of order) if (wanted.has(name)) phases.set(name, { ...known.get(name), name, cards: [] });
  for (const { phase, ...card } of cards)
    phases.get(phase)?.cards.push(card.run ? { ...card, profile: undefined } : card);
  return { ...mergeFields(plans), phases: [...phases.values()] };
}

/** In sentences. */
export function changesBetween(before: Plan, after: Plan): string[] {
  const old = new Map(cardsOf(before).map((card) => [card.key, card]));
  const now = new Map(cardsOf(after).map((card) => [card.key, card]));
  const changed = [...now.values()].flatMap((card) => {
    const fields = differences(old.get(card.key) ?? card, card);
    return fields.length > 0 ? `${card.key} (${fields.join(", ")})` : [];
  });
  const orderIn = (cards: Map<string, Card>) => [...cards.keys()].filter((key) => old.has(key) && now.has(key));
  const whole = (plan: Plan, cards: Map<string, Card>) => ({ ...plan, phases: phasesOf(plan), order: orderIn(cards) });
  const removed = [...old.keys()].filter((key) => !now.has(key));
  const sentences = Object.entries({
    Added: [...now.keys()].filter((key) => !old.has(key)),
    Changed: changed,
    Removed: removed,
    "Changed in the swarm": differences(whole(before, old), whole(after, now)),
  }).flatMap(([verb, names]) => (names.length > 0 ? `${verb}: ${list(names, 50)}.` : []));
  return removed.length > 0 ? [...sentences, KEPT] : sentences;
}

function mergeLists<Item extends object>(lists: Versions<Item[]>, nameOf: (item: Item) => string): Item[] {
  const [last, file, draft] = each(lists, (items) => new Map(items.map((item) => [nameOf(item), item])));
  return mergeOrders(each(lists, (items) => items.map(nameOf))).flatMap((name) => {
    const [was, inFile, inDraft] = [last.get(name), file.get(name), draft.get(name)];
    if (was && inFile && inDraft) return mergeFields([was, inFile, inDraft]);
    return (isDeepStrictEqual(was, inFile) ? inDraft : inFile) ?? [];
  });
}

/** The draft's order, unless the file's has changed. What only the other has follows what it follows there. */
function mergeOrders([last, file, draft]: Versions<string[]>): string[] {
  const [leading, other] = isDeepStrictEqual(last, file) ? [draft, file] : [file, draft];
  const followers = new Map<string | undefined, string[]>([undefined, ...leading].map((name) => [name, []]));
  let before: string | undefined;
  for (const name of other) {
    if (followers.has(name)) before = name;
    else followers.get(before)?.push(name);
  }
  return [...followers].flatMap(([name, after]) => (name === undefined ? after : [name, ...after]));
}

function mergeFields<Item extends object>([last, file, draft]: Versions<Item>): Item {
  const changed = differences(last, file);
  const taken = Object.entries(file).filter(([field]) => changed.includes(field));
  return Object.fromEntries([...Object.entries(draft).filter(([field]) => !changed.includes(field)), ...taken]) as Item;
}

function differences(a: object, b: object): string[] {
  const [first, second] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
  const fields = new Set([...first.keys(), ...second.keys()]);
  return [...fields].filter((field) => !isDeepStrictEqual(first.get(field), second.get(field)));
}

export function cardsOf({ phases = [] }: Plan): Card[] {
  return phases.flatMap(({ name = "", cards = [] }) => cards.map((card) => ({ key: "", ...card, phase: name })));
}

function phasesOf({ phases = [] }: Plan): Phase[] {
  return phases.map(({ cards: _, name = "", ...settings }) => ({ name, ...settings }));
}

function each<From, To>([last, file, draft]: Versions<From>, convert: (from: From) => To): Versions<To> {
  return [convert(last), convert(file), convert(draft)];
}
