import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { commitIn, gitDirOf } from "./checkout";
import type { Git } from "./git";

/* What a worker did with git, as its worktree's reflog tells it. */

const MARK = "muster: a worker begins here";
const JUMP = /^(checkout|reset|branch|(rebase|pull).*\(start\))/;
const PLAIN = /^(commit:|commit \(amend\)|muster|$)/;

/** What git keeps while it is in the middle of a series of commits. */
const SERIES = { "rebase-merge": "rebase", "rebase-apply": "rebase or `git am`", sequencer: "cherry-pick or revert" };

interface Move {
  /** Where HEAD was before, and where it went. */
  from: string;
  to: string;
  /** As the reflog words it. */
  action: string;
}

export async function markStart(git: Git): Promise<void> {
  await git.run(["update-ref", "-m", MARK, "HEAD", "HEAD"]);
}

export class Moves {
  private constructor(
    private readonly git: Git,
    private readonly moves: Move[],
  ) {}

  /** Those since the last `markStart`, oldest first. */
  static async of(git: Git): Promise<Moves> {
    // Git cannot list them while HEAD is on a branch with no commit.
    const log = (await git.ask(["log", "--walk-reflogs", "--format=%H %gs", "HEAD", "--"], { no: 128 })) ?? "";
    const entries = log.split("\n").map((line) => /^(\w+) ?(.*)/.exec(line) ?? []);
    const since = entries.slice(
      0,
      Math.max(
        0,
        entries.findIndex((entry) => entry[2] === MARK),
      ),
    );
    const moves = since.map(([, to = "", action = ""], at) => ({ from: entries[at + 1]?.[1] ?? to, to, action }));
    return new Moves(git, moves.reverse());
  }

  /** Whether git may have written conflict markers. */
  mayHaveMerged(): boolean {
    return this.moves.some(({ action }) => !PLAIN.test(action));
  }

  lastMade(): string | undefined {
    return this.made().at(-1)?.to;
  }

  /** The first move by which `head` came to hold commits that are neither the worker's own nor within `known`. */
  async toForeignCommits(head: string, known: string[]): Promise<Move | undefined> {
    const own = new Set([...known, ...this.moves.slice(0, 1).map(({ from }) => from)]);
    for (const move of this.moves) {
      if (!JUMP.test(move.action)) own.add(move.to);
      else if (!own.has(move.to) && (await this.isForeign(move.to, own)) && (await this.git.contains(head, move.to)))
        return move;
    }
    return undefined;
  }

  /** The same, for commits that a reset has dropped since. A soft one leaves their changes among the files. */
  async toForeignFiles(snapshot: () => Promise<string>, known: string[]): Promise<Move | undefined> {
    const changed = (...range: string[]) =>
      this.git.list(["diff", "--name-only", "--no-renames", "-z", ...range, "--"]);
    for (const { from } of this.moves.filter(({ action }) => action.startsWith("reset"))) {
      const move = await this.toForeignCommits(from, known);
      if (!move) continue;
      const differing = new Set(await changed(move.to, await snapshot()));
      const brought = new Set(await changed(move.from, move.to));
      const theirs = await changed(`${move.from}...${move.to}`);
      if (theirs.some((path) => brought.has(path) && !differing.has(path))) return move;
    }
    return undefined;
  }

  /** The tips of the work that `head` lacks. A commit that was amended or rebased lives on as another. */
  async leftBehindBy(head: string): Promise<string[]> {
    const replaced = this.moves.filter(({ action }) => /\((amend|start|abort)\)/.test(action)).map(({ from }) => from);
    const left = this.moves.filter(({ action }) => JUMP.test(action)).map(({ from }) => from);
    const own = new Set([...this.moves.slice(0, 1).map(({ from }) => from), ...this.made().map(({ to }) => to)]);
    const tips = left.filter((commit) => own.has(commit) && commit !== head && !replaced.includes(commit));
    if (tips.length === 0) return [];
    const independent = await this.git.run(["merge-base", "--independent", head, ...new Set(tips)]);
    return independent.split("\n").filter((commit) => commit !== head);
  }

  private made(): Move[] {
    return this.moves.filter(({ action }) => !JUMP.test(action));
  }

  private async isForeign(commit: string, own: Set<string>): Promise<boolean> {
    return (await this.git.run(["rev-list", "--max-count=1", commit, "--not", ...own, "--"])) !== "";
  }
}

/** Names the series of commits that git is in the middle of, if any. */
export async function openSeriesIn(checkout: string): Promise<string | undefined> {
  const dir = await gitDirOf(checkout);
  return Object.entries(SERIES).find(([folder]) => existsSync(join(dir, folder)))?.[1];
}

/** Returns the commits that hold edits which a rebase had put aside. */
export async function dropSeriesIn(checkout: string): Promise<string[]> {
  const dir = await gitDirOf(checkout);
  const stashed = [];
  for (const folder of Object.keys(SERIES)) {
    stashed.push((await commitIn(join(dir, folder, "autostash"))) ?? "");
    await rm(join(dir, folder), { recursive: true, force: true });
  }
  return stashed.filter(Boolean);
}
