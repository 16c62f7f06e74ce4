import type { Card } from "../../board/card";
import type { Git } from "../../workspaces/git/git";
import type { Step } from "../../workspaces/git/history";
import type { DropPlan } from "./plan-drop";

const BY_HAND =
  "A retry would meet the same conflict. Finish the revert in $PWD, and mark this card done with its work: muster mark-done CARD --take-work";

/**
 * The part of the dropped work that the user's branch already has. An update is not reverted, because it brought the
 * user's own commits.
 */
export async function partToRevert(plan: DropPlan, named: Card, branch: string, git: Git): Promise<DropPlan> {
  const steps: Step[] = [];
  for (const step of plan.steps)
    if (!step.brings && (await git.contains(`refs/heads/${branch}`, step.commit))) steps.push(step);
  const reverted = new Set([named.id, ...steps.map(({ cardId }) => cardId)]);
  const casualties = plan.casualties.filter(({ card }) => {
    if (card.parentId !== null && reverted.has(card.parentId)) reverted.add(card.id);
    return reverted.has(card.id);
  });
  return { casualties, steps };
}

export async function revertCommand(steps: Step[], git: Git): Promise<string> {
  const commits = await Promise.all(steps.toReversed().map((step) => asOneCommit(step, git)));
  return `git revert --no-edit ${commits.join(" ")} || { echo "${BY_HAND}" >&2; exit 1; }`;
}

/** A step of release 0.1.0 may be several commits. Gives a word for the shell. */
async function asOneCommit({ commit, base }: Step, git: Git): Promise<string> {
  const isSingle = (await git.run(["rev-parse", `${commit}^@`])) === base;
  return isSingle ? commit : `$(git commit-tree -p ${base} -m ${commit} "${commit}^{tree}")`;
}
