import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeCommit } from "../../workspaces/git/commits";
import { foldersOf } from "../../workspaces/git/copies";
import type { Git } from "../../workspaces/git/git";
import { CommitFiles, type Entry, inBatches, isFolder } from "./commit-files";
import { mixedFile } from "./mixed-files";
import { Reach } from "./reach";
import type { Commands } from "./test-changes";

/** Files that a check is to get as they were in an earlier commit. */
export interface Pin {
  before: string;
  paths: string[];
}

interface Alterations {
  /** Where two name one file, the first counts. */
  pins: Pin[];
  /** Files that will be put into the checkout, so that nothing may stand in their way. */
  vacant: string[];
}

const OWN_INDEX = ["core.sparseCheckout=false", "index.sparse=false", "core.splitIndex=false", "core.fsmonitor=false"];

/** Gives a commit like this one but for the alterations, or the same if they alter nothing. It is on no branch. */
export async function withhold(
  git: Git,
  commit: string,
  { pins, vacant }: Alterations,
  swarm: Commands,
): Promise<string> {
  if (vacant.length === 0 && pins.every(({ paths }) => paths.length === 0)) return commit;
  const dir = await mkdtemp(join(tmpdir(), "muster-index-"));
  try {
    const files = new CommitFiles(git, commit);
    const wanted = new Map<string, Entry | undefined>();
    for (const pin of pins.toReversed())
      for (const [path, entry] of await restored(pin, files, { git, dir, swarm })) wanted.set(path, entry);
    const obstacles = await files.entries([...vacant, ...foldersOf(vacant)].filter((path) => path !== "."));
    const inTheWay = [...obstacles].filter(([path, entry]) => !isFolder(entry) || vacant.includes(path));
    const gone = [...inTheWay, ...[...wanted].filter(([, entry]) => !entry)].map(([path]) => path);
    const put = [...wanted].flatMap(([path, entry]) => (entry ? `${entry.mode},${entry.id},${path}` : []));
    return gone.length + put.length === 0 ? commit : await rewrite(git, commit, { gone, put }, join(dir, "index"));
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}

/** Of a file that is only partly tests or harness, the rest stays as it is now. */
async function restored(
  { before, paths }: Pin,
  now: CommitFiles,
  { git, dir, swarm }: { git: Git; dir: string; swarm: Commands },
) {
  const then = new CommitFiles(git, before);
  const [old, current] = await Promise.all([then.entries(paths), now.entries(paths)]);
  const changed = paths.filter((path) => JSON.stringify(old.get(path)) !== JSON.stringify(current.get(path)));
  const reach = changed.length > 0 ? await Reach.of(swarm.commands, then, swarm.prefix) : undefined;
  const entries = new Map<string, Entry | undefined>();
  for (const path of changed) {
    const [was, is] = [old.get(path), current.get(path)];
    const mixed = reach && !reach.isHarness(path) && !reach.isTest(path) && mixedFile(path, reach.words);
    if (mixed && is) {
      const file = join(dir, "blob");
      await writeFile(file, mixed.restore((await then.text(path)) ?? "", (await now.text(path)) ?? "").text);
      entries.set(path, { mode: was?.mode ?? is.mode, id: await git.run(["hash-object", "-w", "--no-filters", file]) });
    } else if (!mixed || mixed.part === "harness") entries.set(path, isFolder(was) ? undefined : was);
  }
  return entries;
}

async function rewrite(
  repository: Git,
  commit: string,
  { gone, put }: Record<"gone" | "put", string[]>,
  index: string,
) {
  const git = repository.at(repository.dir, ...OWN_INDEX);
  const run = (...args: string[]) => git.run(args, { env: { GIT_INDEX_FILE: index, GIT_LITERAL_PATHSPECS: "1" } });
  await run("read-tree", commit);
  for (const paths of inBatches(gone))
    await run("rm", "-r", "--cached", "--force", "--quiet", "--ignore-unmatch", "--", ...paths);
  for (const entries of inBatches(put))
    await run("update-index", "--add", "--replace", ...entries.flatMap((entry) => ["--cacheinfo", entry]));
  const tree = await run("write-tree");
  if (tree === (await git.treeOf(commit))) return commit;
  // It takes the commit's place in history, for a check that looks at what that changed.
  const [parents = "", message = ""] = (await git.run(["log", "-1", "--format=%P%x00%B", commit])).split("\0");
  return makeCommit(git, { tree, parents: parents.split(" ").filter(Boolean), message });
}
