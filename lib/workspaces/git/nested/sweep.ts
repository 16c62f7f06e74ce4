import { existsSync } from "node:fs";
import { chmod, lstat, readdir, realpath, rename, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { messageOf } from "../../../board/refusal";
import { hasCode, isInside, readPlainFile } from "../../../system/files";
import { newId } from "../../../system/ids";
import type { Git } from "../git";
import { configText, type Setting, settingsIn } from "../private-config";
import { isHarmless } from "./harmless-settings";
import { type Folder, isGitDir, Walk } from "./walk";

const MOST_BYTES = 1024 * 1024;
const EXEC_STEP = /^\s*(exec|x)\s.*$/gm;

interface Scope {
  /** The real paths that workers could write, and those within them that they could not. */
  tops: string[];
  spared: string[];
  git: Git;
  /** Whether a confined run was at work at that time. */
  wasVisited(time: number): boolean;
  /** Returns what a config held before the confined runs began. */
  settingsBefore(file: string): Promise<Setting[]>;
  signal: AbortSignal;
}

/**
 * Takes out of every git directory in a workspace whatever a worker put there that git would run. Each such file is
 * renamed, so nothing is lost. A worker can set a file's other times, but not that of its last change.
 */
export class Sweep {
  private readonly walk: Walk;
  private readonly findings: string[] = [];

  constructor(private readonly scope: Scope) {
    this.walk = new Walk(scope.tops, scope.spared, (path) => this.list(path));
  }

  /** Gives a sentence for each thing that it did, or could not do. */
  async through(part: "near" | "rest"): Promise<string[]> {
    for await (const folder of this.walk[part]()) {
      await this.visit(folder).catch((error) => {
        if (hasCode(error, "ENOENT")) return;
        this.findings.push(`Do not run git in ${folder.path}, which could not be made safe: ${messageOf(error)}`);
      });
      if (this.scope.signal.aborted) break;
    }
    return this.findings.splice(0);
  }

  private async visit(folder: Folder): Promise<void> {
    const { path, entries } = folder;
    // Node cannot name a folder whose name is not UTF-8.
    if (!entries && (path.includes("\uFFFD") || (await this.isWorkers(path)))) throw new Error("It cannot be listed.");
    const link = entries?.find((entry) => entry.name.toLowerCase() === ".git" && !entry.isDirectory());
    if (link) await this.checkPointer(join(path, link.name));
    if (!isGitDir(folder)) return;
    await this.checkPointer(join(path, "commondir"));
    for (const name of ["config", "config.worktree"]) await this.checkSettings(join(path, name));
    await this.checkHooks(join(path, "hooks"));
    await this.checkRebase(join(path, "rebase-merge"));
  }

  /** The pointer may lead only to a git directory that this sweep visits, and not, for example, to one in a cache. */
  private async checkPointer(file: string): Promise<void> {
    if (!(await this.isWorkers(file))) return;
    const way = (await readPlainFile(file)).replace(/^gitdir: |[\r\n]+$/g, "");
    const target = await realpath(isAbsolute(way) ? way : `${dirname(file)}/${way}`).catch(() => undefined);
    const isSwept = way && target && this.isWithin(target) && existsSync(join(target, "HEAD"));
    if (!isSwept) await this.setAside(file);
  }

  private async checkSettings(file: string): Promise<void> {
    if (!(await this.isWorkers(file))) return;
    const stats = await lstat(file);
    const isPlain = stats.isFile() && stats.size < MOST_BYTES;
    const settings = isPlain ? await settingsIn(file, this.scope.git).catch(() => undefined) : undefined;
    if (!settings) return this.setAside(file);
    const before = new Set((await this.scope.settingsBefore(file)).map(String));
    // A submodule's config says where its files are.
    const isOwnTree = ([key, value]: Setting) => key === "core.worktree" && this.isWithin(resolve(file, "..", value));
    const kept = settings.filter((each) => isHarmless(each) || isOwnTree(each) || before.has(String(each)));
    if (kept.length < settings.length) await this.setAside(file, configText(kept));
  }

  private async checkHooks(dir: string): Promise<void> {
    if (!(await this.isFolder(dir))) return;
    // A real hook has no dot in its name. Samples have one, and so do hooks that were set aside.
    const hooks = (await this.list(dir)).flatMap(({ name }) => (name.includes(".") ? [] : join(dir, name)));
    for (const hook of hooks) if (await this.isWorkers(hook)) await this.setAside(hook);
  }

  /** `git status` invites the user to go on with a rebase, whose steps may be commands. */
  private async checkRebase(dir: string): Promise<void> {
    const file = join(dir, "git-rebase-todo");
    if (!(await this.isFolder(dir)) || !(await this.isWorkers(file))) return;
    const steps = await readPlainFile(file);
    const kept = steps.replace(EXEC_STEP, "");
    if (kept !== steps || !(await lstat(file)).isFile()) await this.setAside(file, kept);
  }

  /** A worker's link in its place is set aside. */
  private async isFolder(path: string): Promise<boolean> {
    if (this.scope.spared.includes(path)) return false;
    if ((await lstat(path).catch(() => undefined))?.isDirectory()) return true;
    if (await this.isWorkers(path)) await this.setAside(path);
    return false;
  }

  private async isWorkers(path: string): Promise<boolean> {
    const stats = await lstat(path).catch(() => undefined);
    return stats !== undefined && !this.scope.spared.includes(path) && this.scope.wasVisited(stats.ctimeMs);
  }

  private isWithin(path: string): boolean {
    return this.scope.tops.some((top) => isInside(top, path));
  }

  private async setAside(path: string, replacement?: string): Promise<void> {
    const aside = `${path}.disabled-${newId()}`;
    await this.unlocking(dirname(path), () => rename(path, aside));
    if (replacement !== undefined) await writeFile(path, replacement, { flag: "wx" });
    this.findings.push(`${path} could have had your git run a worker's code. What was there is now ${aside}.`);
  }

  private list(dir: string) {
    return this.unlocking(dir, () => readdir(dir, { withFileTypes: true }));
  }

  /** Git can use a folder that a worker has closed to listing or to change. */
  private unlocking<Result>(dir: string, work: () => Promise<Result>): Promise<Result> {
    return work().catch(async (error) => {
      if (!hasCode(error, "EACCES") || !(await this.isWorkers(dir))) throw error;
      await chmod(dir, (await lstat(dir)).mode | 0o700);
      return work();
    });
  }
}
