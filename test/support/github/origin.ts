import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { type Login, REPO } from "./people";

/** The repository's git side: a real bare one, whose path ends as its address would. */
export class Origin {
  private readonly root = realpathSync(mkdtempSync(join(tmpdir(), "muster-origin-")));
  readonly dir = join(this.root, `${REPO}.git`);

  constructor() {
    this.gitIn(this.root, "init", "--bare", "--initial-branch", "main", this.dir);
    this.git("config", "receive.autogc", "false");
  }

  git(...args: string[]): string {
    return this.gitIn(this.dir, ...args);
  }

  /** Makes this the `origin` of a checkout, and pushes its main. */
  adopt(checkout: string): void {
    this.gitIn(checkout, "remote", "add", "origin", this.dir);
    this.gitIn(checkout, "push", "--set-upstream", "origin", "main");
  }

  /** Each branch's commit. Nothing packs these refs, and reading them is far quicker than starting git for each request. */
  heads(): Map<string, string> {
    const dir = join(this.dir, "refs/heads");
    const entries = readdirSync(dir, { recursive: true, withFileTypes: true });
    const files = entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []));
    const refs = files.filter((file) => !file.endsWith(".lock"));
    return new Map(refs.map((file) => [relative(dir, file), readFileSync(file, "utf8").trim()]));
  }

  read(branch: string, path: string): string {
    return this.git("show", `${branch}:${path}`);
  }

  filesOn(branch: string): string[] {
    return this.git("ls-tree", "-r", "--name-only", branch).split("\n");
  }

  /** Someone commits these files in a clone of their own, and pushes. Gives the commit. */
  push(as: Login, branch: string, files: Record<string, string>, message = `A change by ${as}`): string {
    return this.inClone(branch, (clone) => {
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(clone, path)), { recursive: true });
        writeFileSync(join(clone, path), text);
      }
      this.gitIn(clone, "add", "--all");
      this.gitIn(clone, "commit", "--author", `${as} <${as}@example.com>`, "-m", message);
    });
  }

  merge(branch: string, into: string): string {
    return this.inClone(into, (clone) => this.gitIn(clone, "merge", "--no-ff", "--no-edit", `origin/${branch}`));
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  private inClone(branch: string, work: (clone: string) => void): string {
    const clone = mkdtempSync(join(this.root, "clone-"));
    this.gitIn(this.root, "clone", "--branch", branch, this.dir, clone);
    work(clone);
    this.gitIn(clone, "push", "origin", branch);
    return this.gitIn(clone, "rev-parse", "HEAD");
  }

  private gitIn(cwd: string, ...args: string[]): string {
    const identity = ["-c", "user.name=GitHub", "-c", "user.email=github@example.com"];
    const env = { PATH: process.env.PATH, HOME: this.root, NODE_ENV: "test" } as const;
    return execFileSync("git", [...identity, ...args], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
  }
}
