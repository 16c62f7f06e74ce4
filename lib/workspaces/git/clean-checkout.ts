import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { SandboxTerms } from "../../board/sandbox";
import type { Home } from "../../system/home";
import { fillCheckout } from "./checkout";
import { type Copy, placeCopies } from "./copies";
import type { Git } from "./git";
import { Preparation } from "./preparation";
import { PrivateRepository } from "./private-repository";
import { readsDuring } from "./reads";
import { isSame, type Stamp, untrackedIn } from "./untracked";

interface Setup {
  /** What this reads is not counted among the setup's inputs. */
  before(): Promise<void>;
  /** Returns whether it succeeded. */
  run(): Promise<boolean>;
}

interface Recipe {
  commit: string;
  copies: Copy[];
  sandbox: SandboxTerms | undefined;
}

/** A commit's files with `copy` and `setup` applied, and nothing else. The user's repository does not list it, so a crash leaves nothing there. */
export class CleanCheckout {
  /** The commit that was set up, and the parts of it that the setup read. Absent if the setup cannot be reused. */
  private setUp?: { commit: string; inputs: Set<string> };
  readonly path: string;

  private readonly own: PrivateRepository;

  constructor(
    private readonly dir: string,
    private readonly home: Home,
  ) {
    this.path = join(dir, "files");
    this.own = new PrivateRepository(this.path);
  }

  /** Starts from nothing. Returns false if the setup fails. */
  async create(repository: Git, { commit, copies, sandbox }: Recipe, setUp?: Setup): Promise<boolean> {
    const git = this.own.gitIn(repository, this.home);
    await this.remove();
    await this.own.create(repository, { commit, sandbox });
    await fillCheckout(git);
    await placeCopies(copies, this.path, repository.signal);
    let isSetUp = true;
    const runSetup = setUp && (async () => (isSetUp = await setUp.run()));
    await setUp?.before();
    const inputs = runSetup ? await readsDuring(git, runSetup) : new Set<string>();
    if (!isSetUp) return false;
    await this.own.seal(repository);
    if (setUp || copies.length > 0) {
      await resetTo(git, commit, "--mixed");
      await new Preparation(git).record();
    }
    // Git resets nothing within a submodule.
    if (inputs && !existsSync(join(this.path, ".gitmodules"))) this.setUp = { commit, inputs };
    return true;
  }

  /**
   * Moves it to another commit and keeps the setup's result, unless that commit changes something that the setup read,
   * or a check has touched the result. A setup may also have looked in vain for a file that is now there: that is `likely`.
   */
  async reuse(repository: Git, commit: string): Promise<"exact" | "likely" | undefined> {
    if (!this.setUp) return undefined;
    const { inputs } = this.setUp;
    const git = this.own.gitIn(repository, this.home);
    const preparation = new Preparation(git);
    const compare = ["diff-tree", "-r", "--name-status", "--no-renames", "-z", this.setUp.commit, commit];
    const fields = await repository.list(compare);
    const paths = fields.filter((_, at) => at % 2 === 1);
    const comeOrGone = paths.filter((_, at) => fields[at * 2] !== "M");
    const edited = await preparation.edited();
    if (
      paths.some((path) => inputs.has(path) || edited.includes(path) || /(^|\/)\.git(attributes|modules)$/.test(path))
    )
      return undefined;
    if (comeOrGone.some((path) => this.wasListed(path, inputs))) return undefined;

    await resetTo(git, commit, "--hard");
    await preparation.redoEdits();
    const [prepared, found] = await Promise.all([preparation.untracked(), untrackedIn(git)]);
    // A folder is no longer among the untracked once a commit has a file in it.
    const isIntact = ([path, stamp]: [string, Stamp]) =>
      isSame(stamp, found.get(path)) || (path.endsWith("/") && existsSync(join(this.path, path)));
    if (![...prepared].every(isIntact)) return undefined;
    for (const path of found.keys())
      if (!prepared.has(path)) await rm(join(this.path, path), { recursive: true, force: true });
    return comeOrGone.length > 0 ? "likely" : "exact";
  }

  async remove(): Promise<void> {
    this.setUp = undefined;
    await rm(this.dir, { recursive: true, force: true });
  }

  /** Whether the setup listed the folder in which this file, or a new folder with it, would have appeared. */
  private wasListed(path: string, inputs: Set<string>): boolean {
    const folder = dirname(path);
    return (
      inputs.has(folder) || (folder !== "." && !existsSync(join(this.path, folder)) && this.wasListed(folder, inputs))
    );
  }
}

/** A script may have checked out a branch, which a reset alone would move. */
async function resetTo(git: Git, commit: string, how: string): Promise<void> {
  await git.run(["update-ref", "--no-deref", "HEAD", commit]);
  await git.run(["reset", "--quiet", how]);
}
