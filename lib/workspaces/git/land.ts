import { messageOf, Refusal, refuse } from "../../board/refusal";
import { list } from "../../board/words";
import { advanceBranch } from "./branches";
import { makeCommit, mergeTrees } from "./commits";
import { HalfMoved, WouldOverwrite } from "./fast-forward";
import type { Git } from "./git";

/** How one of the user's branches would move. A new branch has no `from`. */
interface Landing {
  branch: string;
  from: string | undefined;
  to: string;
}

/** The swarm's work does not go with what a branch has gained meanwhile. */
export class Unmergeable extends Error {}

interface Merge {
  work: string;
  message: string;
  signed?: boolean;
}

/** Makes the commit that a branch would move to, and changes nothing else. Gives nothing if the branch has the work already. */
export async function planLanding(
  repository: Git,
  { branch, from }: Omit<Landing, "to">,
  { work, message, signed }: Merge,
): Promise<Landing | undefined> {
  if (!from) await requireFreeName(repository, branch);
  else if (await repository.contains(from, work)) return undefined;
  if (!from || (await repository.contains(work, from))) return { branch, from, to: work };
  const tree = await mergeTrees(repository, from, work);
  if (Array.isArray(tree))
    throw new Unmergeable(`It conflicts with ${branch} in ${list(tree, 20)}. Nothing was changed.`);
  return { branch, from, to: await makeCommit(repository, { tree, parents: [from, work], message, signed }) };
}

/** A checkout of the branch only ever moves forward, to a finished commit. */
export async function land(repository: Git, { branch, from, to }: Landing): Promise<void> {
  const create = () => repository.run(["branch", "--no-track", "--", branch, to]);
  const moved = await (from ? advanceBranch(repository, branch, from, to) : create()).catch((error) => {
    if (error instanceof HalfMoved || error instanceof WouldOverwrite) refuse(error.message);
    const hint = /unable to (write|create)/.test(messageOf(error)) ? " The disk may be full." : "";
    refuse(`Nothing was changed, because ${messageOf(error)}${hint}`);
  });
  if (moved === false) refuse(`${branch} moved during the merge, so nothing was changed. Merge again.`);
}

async function requireFreeName(repository: Git, branch: string): Promise<void> {
  const isValid = (await repository.ask(["check-ref-format", "--branch", branch], { no: 128 })) === branch;
  if (!isValid)
    throw new Refusal("bad_input", `"${branch}" cannot be the name of a branch. Name another to merge into.`);
  const branches = (await repository.run(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"])).split("\n");
  const clash = branches.find((name) => name.startsWith(`${branch}/`) || branch.startsWith(`${name}/`));
  if (clash)
    throw new Refusal(
      "bad_input",
      `Git cannot have a branch "${branch}" beside "${clash}". Name another to merge into.`,
    );
}
