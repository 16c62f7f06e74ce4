import { parseDiff } from "../../components/diff/parse";
import { blobIn } from "../../lib/workspaces/git/blobs";
import { diffBetween } from "../../lib/workspaces/git/diff";
import { Git } from "../../lib/workspaces/git/git";
import { repositoryIn } from "../support/repository";
import { tempDir } from "../support/temp";

export const numbered = (amount) => Array.from({ length: amount }, (_, at) => `line ${at + 1}\n`).join("");

/** The files of a real commit, as the web app has them. The checkout is left as it was before. */
export async function changed(before, change) {
  const home = tempDir();
  const repo = repositoryIn(home, before);
  repo.commit(typeof change === "function" ? change(repo) : change);
  const [from, to] = repo.git("rev-parse", "HEAD~", "HEAD").split("\n");
  repo.git("checkout", from);
  const git = Git.of({ root: repo.dir }, { env: { PATH: process.env.PATH, HOME: home } });
  const files = parseDiff(await diffBetween(git, from, to));
  return { repo, files, read: (blob) => blobIn({ git, from, to }, blob) };
}
