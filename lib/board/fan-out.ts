import { z } from "zod";
import { name, wholeNumber } from "./fields";
import { SIZES } from "./limits";
import { groupBy } from "./lists";

/*
 * A card with `each` or `bestOf` fans out: it does no work itself, and has children that do, on its own terms. These members
 * work on the swarm's branch as a card of the plan does. A delegated child works on its parent's.
 */

export const ROLES = ["item", "candidate", "winner", "runner_up"] as const;
/** A `candidate` is not merged until it has become the `winner`. A `runner_up` passed its checks, and another was chosen. */
export type Role = (typeof ROLES)[number];

export const MOST_CANDIDATES = 10;

const BEST_OF_ERROR = `must be a number from 2 to ${MOST_CANDIDATES}, or a list of 2 to ${MOST_CANDIDATES} profiles`;

export const writtenBestOf = z.union(
  [
    wholeNumber(2).refine((size) => size <= MOST_CANDIDATES, BEST_OF_ERROR),
    z.array(name(SIZES.keyCharacters)).min(2, BEST_OF_ERROR).max(MOST_CANDIDATES, BEST_OF_ERROR),
  ],
  BEST_OF_ERROR,
);

export const bestOfSchema = z.union([z.int().min(2), z.array(z.string()).min(2)]);

export const writtenEach = name(SIZES.titleCharacters).refine(
  (value) => /^.+\.[^.]+$/.test(value),
  "must be a card's key and a field of its handoff's data, such as find.files",
);

interface FanOut {
  each?: string | null;
  bestOf?: number | string[] | null;
}

export function fansOut({ each, bestOf }: FanOut): boolean {
  return (each ?? bestOf ?? null) !== null;
}

export function isContestant({ role }: { role: Role | null }): boolean {
  return role !== null && role !== "item";
}

/** Whether its work goes onto the swarm's branch, and not into a parent's. */
export function isOnSwarmsBranch({ parentId, role }: { parentId: string | null; role: Role | null }): boolean {
  return parentId === null || role !== null;
}

/** Whether one profile does the card. A card with a command, or with a list of profiles in `bestOf`, takes none. */
export function takesProfile({ command, bestOf }: Pick<FanOut, "bestOf"> & { command: string | null }): boolean {
  return command === null && !Array.isArray(bestOf);
}

/** Who does each candidate. */
export function profilesOfCandidates({ bestOf, profile }: FanOut & { profile: string | null }): (string | null)[] {
  return Array.isArray(bestOf) ? bestOf : Array.from({ length: bestOf ?? 0 }, () => profile);
}

/** Returns one copy of the card for each profile that will do it. */
export function asWorked<Card extends FanOut & { profile: string | null }>(card: Card): Card[] {
  return Array.isArray(card.bestOf) ? card.bestOf.map((profile) => ({ ...card, profile, bestOf: null })) : [card];
}

/** A key may have dots of its own, so the longest that names a card is the one that is meant. */
export function sourceOfItems(each: string, isKey: (key: string) => boolean): { key: string; path: string[] } {
  const words = each.split(".");
  let length = words.length - 1;
  while (length > 1 && !isKey(words.slice(0, length).join("."))) length--;
  return { key: words.slice(0, length).join("."), path: words.slice(length) };
}

export function fieldAt(data: unknown, path: string[]): unknown {
  return path.reduce(
    (value, field) =>
      typeof value === "object" && value && Object.hasOwn(value, field) ? Reflect.get(value, field) : undefined,
    data,
  );
}

/** The child that each item has already. The list may have changed since they were made, and may have an item twice. */
export function matchItems<Child extends { item: { value?: unknown } | null }>(items: unknown[], children: Child[]) {
  const byItem = groupBy(children.toReversed(), ({ item }) => JSON.stringify(item?.value));
  const members = items.map((item) => byItem.get(JSON.stringify(item))?.pop());
  return { members, stale: [...byItem.values()].flat() };
}

/** The item as text, in the form that a command receives. */
export function textOfItem(item: unknown): string {
  return typeof item === "string" ? item : JSON.stringify(item);
}

/** What a judge calls the candidate in this place. */
export function labelAt(index: number): string {
  return String.fromCharCode(65 + index);
}
