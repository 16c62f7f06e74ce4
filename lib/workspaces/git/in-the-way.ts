import type { Stats } from "node:fs";
import type { Git } from "./git";
import { parentsOf, rawPaths, readable } from "./raw-paths";

/**
 * The user's files that stop git from changing these raw paths, of which `found` has those that exist. Git's own list
 * is cut short, and has only one kind of file at a time.
 */
export async function filesInTheWay(checkout: Git, paths: string[], found: Map<string, Stats>): Promise<string[]> {
  const [changing, parents] = [new Set(paths), new Set(paths.flatMap(parentsOf))];
  const isHit = (path: string) => [path, ...parentsOf(path)].some((each) => changing.has(each)) || parents.has(path);
  const status = ["status", "--porcelain", "--no-renames", "--untracked-files=no", "--ignore-submodules=all"];
  const [changes, entries] = await Promise.all([
    rawPaths(checkout, status, 3),
    rawPaths(checkout, ["ls-files", "-v"], 2),
  ]);
  // A file that has only been deleted has nothing to lose.
  const edited = changes.filter((line) => !line.startsWith(" D")).map((line) => line.slice(3));
  const tags = new Map(entries.map((line) => [line.slice(2), line.charAt(0)]));
  const files = [...found].flatMap(([path, stats]) => (stats.isDirectory() || !isHit(path) ? [] : path));
  const untracked = files.filter((path) => !tags.has(path));
  const unwatched = files.filter((path) => /[a-zS]/.test(tags.get(path) ?? "")).map(readable);
  const replaced = paths.filter((path) => found.get(path)?.isDirectory() && !tags.has(path)).map(readable);
  const all = [
    ...[...edited.filter(isHit), ...untracked].map(readable),
    ...(await editedAmong(checkout, unwatched)),
    ...(await untrackedWithin(checkout, replaced)),
  ];
  return [...new Set(all)].sort();
}

/** Git's status passes over the files that are marked `assume-unchanged` or `skip-worktree`. */
async function editedAmong(checkout: Git, files: string[]): Promise<string[]> {
  if (files.length === 0) return [];
  const now = (await checkout.run(["hash-object", "--", ...files])).split("\n");
  const staged = (await checkout.run(["rev-parse", ...files.map((file) => `:0:${file}`)])).split("\n");
  return files.filter((_, at) => now[at] !== staged[at]);
}

async function untrackedWithin(checkout: Git, dirs: string[]): Promise<string[]> {
  if (dirs.length === 0) return [];
  return checkout.list(["ls-files", "--others", "-z", "--", ...dirs.map((dir) => `:(literal)${dir}`)]);
}
