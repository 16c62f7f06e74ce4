import type { Card } from "../../board/card";
import { groupBy } from "../../board/lists";
import { refuse } from "../../board/refusal";
import { branchOf } from "../../board/swarm";
import { firstLine, list } from "../../board/words";
import type { Store } from "../../store/store";
import type { Revision } from "../../workspaces/git/commits";
import { replay, type Step } from "../../workspaces/git/history";
import { historyOf, type Place } from "./swarm-history";

/** A card that will be dropped, with a sentence that says why. */
export interface Casualty {
  card: Card;
  why: string;
}

export interface DropPlan {
  /** The affected cards that are not dropped yet. */
  casualties: Casualty[];
  /** The commits that will be removed. */
  steps: Step[];
  /** Where the branch is, and where it is to be. Absent if there is no branch yet. */
  move?: { from: string; to: string };
}

/** Works out the branch without the cards that are dropped, and without `named`. It changes nothing. */
export async function planDrop(named: Card | undefined, place: Place): Promise<DropPlan> {
  const { swarm, git, store } = place;
  const tip = await git.tipOf(branchOf(swarm));
  const history = tip ? await historyOf(tip, place) : [];
  const cards = store.cards.ofSwarm(swarm.id);
  const going = new Going(cards, store);
  if (named) going.add(named, "A person dropped it.");
  const known = new Map<string, Revision>();
  const skipped = new Set<Step>();
  for (;;) {
    const goes = (step: Step) => going.has(step.cardId) || skipped.has(step);
    const first = history.find(goes);
    const rest = first ? history.slice(history.indexOf(first)).filter((step) => !goes(step)) : [];
    const rebuilt = first ? await replay(git, first.base, rest, known) : tip;
    if (typeof rebuilt !== "object") {
      const move = tip && rebuilt ? { from: tip, to: rebuilt } : undefined;
      const steps = history.filter(goes);
      // Its worktree would follow the rebuilt branch, and lose what the earlier update brought.
      const updating = steps.some(({ brings }) => brings) && cards.find((card) => isUpdating(card, store));
      if (updating) going.add(updating, "Dropped, because it builds on an update that goes.");
      return { casualties: going.casualties, steps, move };
    }
    const { step, files } = rebuilt;
    const card = cards.find(({ id }) => id === step.cardId);
    const loser =
      (card?.role === "winner" && named?.parentId !== card.parentId && store.cards.find(card.parentId ?? "")) || card;
    if (loser) going.add(loser, `Its change to ${list(files, 5)} no longer applies.`);
    // An update can be made again.
    else if (step.brings && step.message.startsWith(UPDATE_SUBJECT)) skipped.add(step);
    else
      refuse(
        `The commit ${step.commit.slice(0, 7)} (${firstLine(step.message)}) belongs to no card, and would no longer apply to ${list(files, 5)}. Revert it on ${branchOf(swarm)} first.`,
      );
  }
}

/** Whether it is a card of `muster update` that has yet to be seen through. */
export function isUpdating({ id, status, dropped }: Card, store: Store): boolean {
  return status !== "done" && !dropped && Boolean(store.commits.ofCard(id)?.brings);
}

export const UPDATE_SUBJECT = "Bring in the new commits of";

/** A card takes with it its children, and the cards that name it in `after`. */
class Going {
  readonly casualties: Casualty[] = [];
  private readonly ids: Set<string>;
  private readonly byId: Map<string, Card>;
  private readonly byParent: Map<string | null, Card[]>;

  constructor(
    cards: Card[],
    private readonly store: Store,
  ) {
    this.ids = new Set(cards.flatMap(({ id, dropped }) => (dropped ? id : [])));
    this.byId = new Map(cards.map((card) => [card.id, card]));
    this.byParent = groupBy(cards, ({ parentId }) => parentId);
  }

  has(id: string): boolean {
    return this.ids.has(id);
  }

  add(first: Card, reason: string): void {
    const pending = [{ card: first, why: reason }];
    for (const { card, why } of pending) {
      if (this.has(card.id)) continue;
      this.ids.add(card.id);
      this.casualties.push({ card, why });
      for (const child of this.byParent.get(card.id) ?? [])
        pending.push({ card: child, why: `It goes with its parent, ${card.key}.` });
      const dependents = this.store.dependencies.dependentsOf(card.id).flatMap(({ id }) => this.byId.get(id) ?? []);
      for (const later of dependents) pending.push({ card: later, why: `It comes after ${card.key}.` });
    }
  }
}
