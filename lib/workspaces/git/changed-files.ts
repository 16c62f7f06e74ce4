import type { Diff } from "../../contract/changes";
import type { Git } from "./git";
import { plainDiff } from "./patches";
import type { Worktree } from "./worktree";

export interface ChangedFile {
  file: Omit<Diff["files"][number], "truncated" | "generated" | "blobs">;
  blobs: Diff["files"][number]["blobs"];
  /** Its sections of the patch are those from the first of these up to the second. */
  sections: [number, number];
}

/** In the order of the patch. */
export async function changedFiles(git: Git, from: string, to: string): Promise<ChangedFile[]> {
  const fields = (await plainDiff(git, from, to, ["--raw", "--numstat", "-z"])).split("\0").values();
  const entries: { status: string; blobs: ChangedFile["blobs"] }[] = [];
  const files: ChangedFile[] = [];
  const next = () => String(fields.next().value);
  for (const field of fields) {
    // First comes each file's status, followed by its path or a rename's two.
    const [, oldMode, newMode, oldId, newId, status] = /^:(\d+) (\d+) (\w+) (\w+) ([A-Z])\d*$/.exec(field) ?? [];
    if (status) {
      entries.push({ status, blobs: { before: blobOf(oldMode, oldId), after: blobOf(newMode, newId) } });
      next();
      if (status === "R") next();
    } else if (field) {
      // Then come the counts. A rename has no path on its line, and its two follow. A binary file has dashes.
      const [, added = "", removed = "", named] = /^(\S+)\t(\S+)\t(.*)$/s.exec(field) ?? [];
      const [old, path] = named ? [null, named] : [next(), next()];
      const file = { path, from: old, added: Number(added) || 0, removed: Number(removed) || 0, binary: added === "-" };
      const first = files.at(-1)?.sections[1] ?? 0;
      const { status: change, blobs = { before: null, after: null } } = entries[files.length] ?? {};
      // A change of type, as from a file to a link, is written as a deletion and an addition.
      files.push({ file, blobs, sections: [first, first + (change === "T" ? 2 : 1)] });
    }
  }
  return files;
}

/** What a live worker has changed since it branched from `tip`, committed or not. It takes no lock and writes nothing. */
export async function pathsChangedIn({ git, preparation }: Worktree, tip: string): Promise<string[]> {
  const plainly = ["-z", "--no-renames", "--ignore-submodules=dirty"];
  const env = { GIT_OPTIONAL_LOCKS: "0" };
  const committed = await git.list(["diff", "--name-only", ...plainly, `${tip}...HEAD`, "--"], { env });
  const entries = await git.list(["status", "--porcelain", "--untracked-files=all", ...plainly], { env });
  const prepared = new Set(await preparation.edited());
  return [...committed, ...entries.map((entry) => entry.slice("XY ".length)).filter((path) => !prepared.has(path))];
}

/** Only a file or a link has contents. */
function blobOf(mode = "", id = ""): string | null {
  return /^1[02]0/.test(mode) ? id : null;
}
