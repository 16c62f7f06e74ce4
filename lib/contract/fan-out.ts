import { fansOut, isContestant, sourceOfItems } from "../board/fan-out";
import { count } from "../board/words";
import type { CardDetail, CardView } from "./views";

/* How clients speak of a card with `each` or `bestOf`, and of its items and candidates. */

type Member = Pick<CardView, "status"> & Partial<Pick<CardView, "role" | "dropped">>;

/** A `finalist` has passed its checks and waits for the choice. One that is `out` failed or was cancelled. */
export type Placing = "winner" | "finalist" | "runner_up" | "out";

/** How a candidate that has ended came out. Its status alone would make most of a good contest look like trouble. */
export function placingOf({ status, role, dropped }: Member): Placing | undefined {
  if (dropped) return undefined;
  if (role === "runner_up") return role;
  if (role === "winner") return status === "done" ? role : undefined;
  if (role !== "candidate") return undefined;
  if (status === "done") return "finalist";
  return status === "failed" || status === "cancelled" ? "out" : undefined;
}

const PLACING_WORDS: Record<Placing, string> = {
  winner: "winner",
  finalist: "passed",
  runner_up: "runner-up",
  out: "out",
};

/** The word for a card's status in a line of text. */
export function wordFor(card: Member): string {
  const placing = placingOf(card);
  return placing ? PLACING_WORDS[placing] : card.dropped ? "dropped" : card.status;
}

/** A swarm's counts leave such a card out. */
export function hasLost(card: Member): boolean {
  const placing = placingOf(card);
  return placing === "runner_up" || placing === "out";
}

export function awaitsChoice({ status, bestOf }: Pick<CardView, "status"> & Partial<Pick<CardView, "bestOf">>) {
  return status === "review" && Boolean(bestOf);
}

/** Approving a candidate makes it the winner. The server may still refuse a swap, for what is on the branch. */
export function mayWin(card: Member, parent: Pick<CardView, "status" | "dropped">): boolean {
  const placing = placingOf(card);
  const isAtRest = ["review", "done", "failed", "cancelled"].includes(parent.status) && !parent.dropped;
  return isAtRest && (placing === "finalist" || placing === "runner_up");
}

/** "for each of find.files" or "best of 3". Empty for a card that does its own work. */
export function shapeOf({ each, bestOf, after }: Pick<CardView, "each" | "bestOf" | "after">): string {
  if (bestOf) return `best of ${Array.isArray(bestOf) ? bestOf.length : bestOf}`;
  if (!each) return "";
  // A loose card names its source by id.
  const { key, path } = sourceOfItems(each, (name) => after.includes(name));
  return `for each of ${[after.length === 1 ? after[0] : key, ...path].join(".")}`;
}

/** Candidates all have their parent's title, so they go by their numbers. */
export function titleOf(card: Pick<CardView, "key" | "title" | "role">): string {
  return isContestant(card) ? `Candidate ${card.key.split("-").at(-1)}` : card.title;
}

/** The same, where its parent is not beside it. */
export function fullTitleOf(card: Pick<CardView, "key" | "title" | "role">): string {
  return isContestant(card) ? `${titleOf(card)} of “${card.title}”` : card.title;
}

/** "1 child", "3 items" or "2 candidates", for children of one parent. */
export function countChildren(children: Pick<CardView, "role">[]): string {
  const role = children[0]?.role ?? null;
  if (role === null) return children.length === 1 ? "1 child" : `${children.length.toLocaleString("en")} children`;
  return count(children.length, role === "item" ? "item" : "candidate");
}

/** Its items or its candidates. */
export function membersOf({ children }: CardDetail): CardView[] {
  return children.filter(({ role }) => role !== null);
}

/** "7 of 12 done", "2 of 3 passed" or "Candidate 2 won". */
export function progressOf(members: CardView[]): string {
  const winner = members.find(({ role, dropped }) => role === "winner" && !dropped);
  if (winner) return `${titleOf(winner)} won`;
  const wanted = members.filter(({ dropped }) => !dropped);
  const amount = (status: CardView["status"]) => wanted.filter((card) => card.status === status).length;
  const share = `${amount("done").toLocaleString("en")} of ${wanted.length.toLocaleString("en")}`;
  if (members.some(isContestant)) return `${share} passed`;
  return `${share} done${amount("failed") > 0 ? `, ${amount("failed").toLocaleString("en")} failed` : ""}`;
}

/**
 * The cards among these whose flags are their own to settle. A candidate's hold nothing until it has won, and a parent's
 * only repeat those of its members.
 */
export function withOwnFlags(cards: CardView[]): CardView[] {
  const doubted = new Set(cards.flatMap(({ flags, parentId }) => (flags.length > 0 && parentId) || []));
  const isRepeat = (card: CardView) => fansOut(card) && doubted.has(card.id);
  return cards.filter((card) => card.role !== "candidate" && card.role !== "runner_up" && !isRepeat(card));
}
