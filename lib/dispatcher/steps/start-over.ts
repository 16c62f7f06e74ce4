import { dirname } from "node:path";
import { list } from "../../board/words";
import { CARD_TRAILER, cardIdIn } from "../../store/commit-message";
import { cutShortBefore, restartOf } from "../../store/cut-short";
import { applyOnto, revisionOf } from "../../workspaces/git/commits";
import { foldersOf } from "../../workspaces/git/copies";
import { dropSeriesIn } from "../../workspaces/git/moves";
import { isSame, untrackedIn } from "../../workspaces/git/untracked";
import type { Worktree } from "../../workspaces/git/worktree";
import { asideOf, moveAside, renewScratch } from "../../workspaces/set-aside";
import type { CardBranch } from "./branch";
import { EarlyExit, type RunContext } from "./run-context";

/* A command that was cut short cannot carry on as an agent does, so it is given clean files. */

/** A queue's machine does this to its own folder. */
export async function startOverInScratch({ card, swarm, store, job, live }: RunContext): Promise<void> {
  if (live.remote || restartOf(card, swarm, store) !== "scratch") return;
  const notice = await renewScratch(job.workspace, job.run.id);
  if (notice) job.notice(notice);
}

/** Does nothing unless the card's last run was cut short. Returns true if the worktree has been cut anew from its target. */
export async function startOverInWorktree(branch: CardBranch, context: RunContext): Promise<boolean> {
  const { job, store } = context;
  const { tree } = branch;
  const cut = cutShortBefore(job.run, store);
  if (!cut) return false;
  const recorded = store.runs.startCommitOf(cut.id);
  const start = (recorded && (await tree.git.resolve(`${recorded}^{commit}`))) || branch.candidate.base;
  const kept = await tree.keepFiles("Work that was cut short");
  const written = await writtenIn(tree, kept);
  const aside = asideOf(tree.path, job.run.id);
  await moveAside(written, tree.path, aside);
  const untracked = written.length > 0 ? `, and the files that git ignores in ${aside}` : "";
  job.notice(
    `It starts again from the commit that it began with. What its last run left is kept in ${kept}${untracked}.`,
  );

  await dropSeriesIn(tree.path);
  // A child may be merged at any moment.
  for (let moved = false; !moved; ) {
    const tip = await tree.repository.tipOf(tree.branch);
    const clean = tip && cut.attempt === job.run.attempt ? await withChildrensWork(start, tip, branch, context) : start;
    moved = await tree.moveFrom(tip, clean);
  }
  if (await isStillSetUp(tree, context)) return false;
  await tree.removeFiles();
  return branch.open();
}

/** Puts the commit that a command begins from on record, in time for the stage that lets it begin. */
export function noteStart(commit: string, { job, record }: RunContext): Promise<void> {
  return record((tx) => tx.noteStartCommit(job.run.id, commit));
}

/** What is untracked, did not come from `copy` or `setup`, and is not in the commit `kept`. A folder counts as one. */
async function writtenIn({ git, preparation }: Worktree, kept: string): Promise<string[]> {
  const [now, prepared] = await Promise.all([untrackedIn(git), preparation.untracked()]);
  const held = new Set(await git.list(["ls-tree", "-r", "-z", "--name-only", kept]));
  const holding = foldersOf(held);
  const fresh = [...now.keys()].filter((path) => !prepared.has(path) && !held.has(path));
  const paths = new Set(fresh.map((path) => path.replace(/\/$/, "")).filter((path) => !holding.has(path)));
  return [...paths].filter((path) => !paths.has(dirname(path)));
}

/** Whether what `copy` and `setup` made is as they left it. */
async function isStillSetUp({ git, preparation }: Worktree, { swarm, live }: RunContext): Promise<boolean> {
  const [now, prepared] = await Promise.all([untrackedIn(git), preparation.untracked()]);
  // An earlier release kept no record of the folders that a setup made, so they have just been moved aside.
  const hasSetup = swarm.setup !== null && !live.remote;
  if (hasSetup && ![...prepared.keys()].some((path) => path.endsWith("/"))) return false;
  return [...prepared].every(([path, stamp]) => isSame(stamp, now.get(path)));
}

/** Within an attempt, a command that asks again for the same children is given those that it had, so their work has to stay. */
async function withChildrensWork(start: string, tip: string, { tree }: CardBranch, { card, store }: RunContext) {
  const { repository } = tree;
  const format = `--format=%H %(trailers:key=${CARD_TRAILER},valueonly,separator=%x20)%x00%B`;
  const fields = (await repository.run(["log", "-z", "--reverse", "--first-parent", format, `${start}..${tip}`])).split(
    "\0",
  );
  let clean = await revisionOf(repository, start);
  for (const [index, line] of fields.entries()) {
    const child = index % 2 === 0 && store.cards.find(cardIdIn(line));
    if (!child || child.parentId !== card.id) continue;
    const [head = ""] = line.split(" ");
    const applied = await applyOnto(repository, { base: `${head}^`, head }, clean, fields[index + 1] ?? child.key);
    if (Array.isArray(applied)) {
      const cause = `It was cut short, and the work of its child "${child.key}" rests on what it had half done in ${list(applied, 20)}.`;
      const error = `${cause} Retry starts it from clean files, and it then delegates everything again.`;
      throw new EarlyExit({ kind: "failed", error, final: true });
    }
    clean = applied;
  }
  return clean.commit;
}
