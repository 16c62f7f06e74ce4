import type { Git } from "./git";

export interface Entry {
  mode: string;
  id: string;
}

/** More than any lockfile, which is the largest kind of file that may be put together again from its text. */
const MOST_BYTES = 16 * 1024 * 1024;
const PATHS_AT_ONCE = 200;

/** A commit's files, read from git's objects. Paths are from the top of the repository. */
export class CommitFiles {
  private readonly texts = new Map<string, Promise<string | undefined>>();

  constructor(
    private readonly git: Git,
    readonly commit: string,
  ) {}

  /** Gives nothing if there is no such file. */
  text(path: string): Promise<string | undefined> {
    const read = () => this.git.ask(["cat-file", "blob", `${this.commit}:${path}`], { no: 128, most: MOST_BYTES });
    const text = this.texts.get(path) ?? read().then((found) => (found === undefined ? found : `${found}\n`));
    this.texts.set(path, text);
    return text;
  }

  /** Those of the paths that exist. One that ends in a slash stands for what is directly in that folder. */
  async entries(paths: string[]): Promise<Map<string, Entry>> {
    const [found, asked] = [new Map<string, Entry>(), new Set(paths)];
    for (const batch of inBatches(paths)) {
      const args = ["ls-tree", "-t", "-z", "--full-tree", this.commit, "--", ...batch.map((path) => path || ".")];
      for (const line of await this.git.list(args, { env: { GIT_LITERAL_PATHSPECS: "1" } })) {
        const [, mode = "", id = "", path = ""] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(line) ?? [];
        // Git also lists the folders on the way, and all of one that it goes into.
        if (asked.has(path) || asked.has(path.replace(/[^/]*$/, ""))) found.set(path, { mode, id });
      }
    }
    return found;
  }
}

export function isFolder(entry: Entry | undefined): boolean {
  return entry?.mode === "040000";
}

/** Few enough for one command line. */
export function* inBatches<Item>(items: Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += PATHS_AT_ONCE) yield items.slice(at, at + PATHS_AT_ONCE);
}
