import { messageOf, refuse } from "../../board/refusal";
import { holdingBranch } from "./branches";
import { makeCommit } from "./commits";
import type { Git } from "./git";

/* Nobody is there to unlock a key at night, so a swarm's commits are signed when the user takes them. */

const HEADER = /^(\w+)\ntree (\w+)\n((?:parent \w+\n)*)author (.*) <(.*)> (.*)\n/;

export async function signsCommits(repository: Git): Promise<boolean> {
  return (await repository.withHooks().ask(["config", "--type=bool", "commit.gpgSign"], { no: 1 })) === "true";
}

/** Replaces each unsigned commit of a branch, other than those within `published`, with a signed twin. Returns the new tip. */
export async function signBranch(repository: Git, branch: string, tip: string, published: string[]): Promise<string> {
  const twins = new Map<string, string>();
  const commits = await repository.list([
    "rev-list",
    "--reverse",
    "--topo-order",
    "--header",
    tip,
    "--not",
    ...published,
    "--",
  ]);
  for (const text of commits) {
    const [, commit = "", tree = "", lines = "", name = "", email = "", date = ""] = HEADER.exec(text) ?? [];
    const before = lines.match(/\w{40,}/g) ?? [];
    if (/^gpgsig/m.test(text) && !before.some((parent) => twins.has(parent))) continue;
    const parents = before.map((parent) => twins.get(parent) ?? parent);
    const message = await repository.run(["log", "-1", "--format=%B", commit, "--"]);
    const env = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date };
    twins.set(commit, await makeCommit(repository, { tree, parents, message, env, signed: true }).catch(cannotSign));
  }
  const signed = twins.get(tip) ?? tip;
  // The files are the same, so a checkout of the branch need not move.
  await holdingBranch(repository, branch, async () => {
    if ((await repository.tipOf(branch)) !== tip)
      refuse(`${branch} moved meanwhile, so nothing was changed. Merge again.`);
    await repository.run(["update-ref", "-m", "muster: sign", `refs/heads/${branch}`, signed, tip]);
  });
  return signed;
}

function cannotSign(error: unknown): never {
  const remedy = "Unlock your key in its agent and merge again, or turn commit.gpgSign off.";
  return refuse(`Your git signs commits, and could not sign these. Nothing was changed. ${remedy} ${messageOf(error)}`);
}
