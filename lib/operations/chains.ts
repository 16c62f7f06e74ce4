import { refuse } from "../board/refusal";
import { branchOf, type Swarm } from "../board/swarm";
import { workBeneath } from "../store/earlier-work";
import type { Store } from "../store/store";
import type { Git } from "../workspaces/git/git";
import { stepsBetween } from "../workspaces/git/history";
import { mergedInto } from "./taken-work";

/*
 * A loose card's branch includes the work of the cards that it came after, as it was at that time. Merging the card
 * brings that work too.
 */

/** Refuses if a person has since dropped or mended some of that work, which this branch would bring back as it was. */
export async function requireCurrentBeneath(swarm: Swarm, work: string, git: Git, store: Store): Promise<void> {
  for (const { card, commit, ...earlier } of workBeneath(swarm, store)) {
    const branch = branchOf(earlier.swarm);
    const tip = await git.tipOf(branch);
    if (await mergedInto(commit, { ...earlier, git, store })) continue;
    if (!tip && store.events.ofType("swarm.merged", earlier.swarm.id).length > 0) continue;
    const base = earlier.repository.commit;
    if (!tip || (await lackedBy(tip, commit, base, git)).length > 0)
      refuse(
        `It was built on the work of "${card.key}", and some of that has been dropped or replaced since. Undo that, or add this card anew.`,
      );
    const had = new Set((await stepsBetween(git, base, commit)).map(({ cardId }) => cardId));
    const newer = new Set(await lackedBy(work, tip, base, git));
    const followUp = (await stepsBetween(git, base, tip)).find(
      (step) => newer.has(step.commit) && step.cardId && had.has(step.cardId),
    );
    if (followUp) {
      const key = store.cards.find(followUp.cardId)?.key ?? card.key;
      refuse(
        `It was built on the work of "${key}", which has been changed since. Bring that in: muster update ${swarm.id} --from ${branch}`,
      );
    }
  }
}

/** The swarms of the loose cards that this one came after, if all their work is in the commit. */
export async function looseCardsIn(commit: string, swarm: Swarm, git: Git, store: Store): Promise<string[]> {
  const ids = new Set<string>();
  for (const { swarm: earlier, repository } of workBeneath(swarm, store)) {
    const tip = earlier.loose && (await git.tipOf(branchOf(earlier)));
    if (tip && (await lackedBy(commit, tip, repository.commit, git)).length === 0) ids.add(earlier.id);
  }
  return [...ids];
}

/** The commits from `base` to `tip` whose change the other lacks. Signing or a rebuild gives the same change another commit. */
async function lackedBy(other: string, tip: string, base: string, git: Git): Promise<string[]> {
  return (await git.run(["cherry", other, tip, base])).match(/(?<=^\+ )\w+/gm) ?? [];
}
