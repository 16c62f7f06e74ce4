import { existsSync } from "node:fs";
import { lstat, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { hasCode } from "../../system/files";
import { type Git, literally } from "./git";
import { oddEntriesOf, revealHidden } from "./index-file";
import { type Stamps, untrackedIn } from "./untracked";

/** An edit to a tracked file. */
interface Patch {
  path: string;
  /** Each of its hunks adds a line, by which it can be found after the lines around it have changed. */
  isAnchored: boolean;
}

interface Traces {
  untracked: Stamps;
  patches: Patch[];
}

type Env = Record<string, string>;

/** What `copy` and `setup` did to a checkout, none of which is a card's work. It is kept in a folder beside the checkout. */
export class Preparation {
  private readonly dir: string;
  private traces?: Promise<Traces>;

  constructor(private readonly git: Git) {
    this.dir = `${git.dir}.prepared`;
  }

  /**
   * Records everything uncommitted as the work of `copy` and `setup`. Returns the untracked paths, with each ignored
   * folder as one path.
   */
  async record(): Promise<string[]> {
    const { git } = this;
    await this.forget();
    await mkdir(this.dir);
    await revealHidden(git, await oddEntriesOf(git));
    const all = ["--untracked-files=all", "--ignored=matching", "--ignore-submodules=dirty", "--no-renames"];
    const lines = await git.list(["status", "--porcelain", "-z", ...all]);
    const pathsOf = (state: RegExp) => lines.flatMap((line) => (state.test(line) ? line.slice(3) : []));
    const patches = [];
    for (const path of pathsOf(/^ /)) patches.push(await this.keepPatch(path, patches.length));
    await this.save({ untracked: await untrackedIn(git), patches });
    return pathsOf(/^[?!]/);
  }

  isRecorded(): boolean {
    return existsSync(join(this.dir, "traces.json"));
  }

  /** An earlier release kept no record. Its worker has been here since, so only the copied files can be told from work. */
  async recordCopies(names: string[]): Promise<void> {
    const untracked: Stamps = new Map();
    for (const name of names) {
      const stats = await lstat(join(this.git.dir, name)).catch(() => undefined);
      if (stats && !stats.isDirectory()) untracked.set(name, [stats.size, stats.mtimeMs]);
    }
    await this.forget();
    await mkdir(this.dir);
    await this.save({ untracked, patches: [] });
  }

  async forget(): Promise<void> {
    this.traces = undefined;
    await rm(this.dir, { recursive: true, force: true });
  }

  async untracked(): Promise<Stamps> {
    return (await this.read()).untracked;
  }

  async edited(): Promise<string[]> {
    return (await this.read()).patches.map(({ path }) => path);
  }

  /**
   * Takes the edits of `copy` and `setup` out of an index. An edit that a worker has since rewritten is the worker's,
   * and stays.
   */
  unstageEdits(env?: Env): Promise<void> {
    return this.undoEdits(["--cached"], env);
  }

  /** Git refuses to merge into a file with uncommitted edits, so the edits of `copy` and `setup` are taken out meanwhile. */
  async withoutEdits<Result>(work: () => Promise<Result>): Promise<Result> {
    await this.undoEdits([]);
    return work().finally(() => this.redoEdits());
  }

  async redoEdits(): Promise<void> {
    for (const [number, { isAnchored }] of (await this.read()).patches.entries()) {
      // A worker may have committed it, and git would add the same lines again.
      const isThere = isAnchored && (await this.apply(number, ["-C1", "--reverse", "--check"]));
      if (!isThere) await this.apply(number, ["-C1"]);
    }
  }

  private async undoEdits(where: string[], env?: Env): Promise<void> {
    for (const [number, { isAnchored }] of (await this.read()).patches.entries()) {
      const apply = (...how: string[]) => this.apply(number, [...where, ...how], env);
      // An edit that could be made again is gone already, and a loose match would take other lines for it.
      if ((await apply("--reverse")) || (await apply("--check"))) continue;
      await apply("--reverse", isAnchored ? "-C0" : "-C1");
    }
  }

  private async apply(number: number, options: string[], env?: Env): Promise<boolean> {
    const apply = ["apply", "--whitespace=nowarn", ...options, this.fileOf(number)];
    return (await this.git.ask(apply, { env, no: 1 })) !== undefined;
  }

  private async keepPatch(path: string, number: number): Promise<Patch> {
    const file = this.fileOf(number);
    await this.git.run(["diff-files", "--binary", `--output=${file}`, "--", literally(path)]);
    const hunks = (await readFile(file, "latin1")).split(/^@@/m).slice(1);
    return { path, isAnchored: hunks.every((hunk) => hunk.includes("\n+")) };
  }

  private fileOf(number: number): string {
    return join(this.dir, `${number}.patch`);
  }

  private async save({ untracked, patches }: Traces): Promise<void> {
    const traces = JSON.stringify({ untracked: [...untracked], patches });
    await writeFile(join(this.dir, "traces.json"), traces, { flag: "wx" });
    this.traces = undefined;
  }

  private read(): Promise<Traces> {
    this.traces ??= readFile(join(this.dir, "traces.json"), "utf8").then(
      (text) => {
        const { untracked, patches } = JSON.parse(text);
        return { untracked: new Map(untracked), patches };
      },
      (error) => (hasCode(error, "ENOENT") ? { untracked: new Map(), patches: [] } : Promise.reject(error)),
    );
    return this.traces;
  }
}

/** Ignore rules for these paths. They take the place of the user's own file, so they include it. */
export async function ignoreRulesFor(paths: string[], git: Git): Promise<string> {
  const usersFile = (await git.ask(["config", "--path", "core.excludesFile"], { no: 1 })) ?? defaultIgnoreFile(git.env);
  const usersRules = await readFile(usersFile, "utf8").catch(() => "");
  const rules = paths.map((path) => `/${path.replace(/[\\*?[ ]/g, "\\$&").replaceAll("\n", "?")}`);
  return [usersRules, ...rules, ""].join("\n");
}

function defaultIgnoreFile({ XDG_CONFIG_HOME, HOME = "" }: NodeJS.ProcessEnv): string {
  return join(XDG_CONFIG_HOME || join(HOME, ".config"), "git", "ignore");
}
