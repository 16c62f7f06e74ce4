import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Entry, inBatches } from "./commit-files";
import type { Git } from "./git";

/** What a path is to have: an object, a new text, or nothing. */
export type Edit = Entry | { mode: string; text: string } | undefined;

const OWN_INDEX = ["core.sparseCheckout=false", "index.sparse=false", "core.splitIndex=false", "core.fsmonitor=false"];

/** Gives the tree with these paths changed. It touches no checkout. */
export async function editTree(repository: Git, tree: string, edits: Map<string, Edit>): Promise<string> {
  const dir = await mkdtemp(join(tmpdir(), "muster-index-"));
  const git = repository.at(repository.dir, ...OWN_INDEX);
  const run = (...args: string[]) =>
    git.run(args, { env: { GIT_INDEX_FILE: join(dir, "index"), GIT_LITERAL_PATHSPECS: "1" } });
  const store = (text: string) =>
    writeFile(join(dir, "blob"), text).then(() => run("hash-object", "-w", "--no-filters", join(dir, "blob")));
  try {
    const [gone, put]: [string[], string[]] = [[], []];
    for (const [path, edit] of edits) {
      if (edit) put.push(`${edit.mode},${"id" in edit ? edit.id : await store(edit.text)},${path}`);
      else gone.push(path);
    }
    await run("read-tree", tree);
    for (const paths of inBatches(gone))
      await run("rm", "-r", "--cached", "--force", "--quiet", "--ignore-unmatch", "--", ...paths);
    for (const entries of inBatches(put))
      await run("update-index", "--add", "--replace", ...entries.flatMap((entry) => ["--cacheinfo", entry]));
    return await run("write-tree");
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}
