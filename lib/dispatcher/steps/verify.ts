import { writeFile } from "node:fs/promises";
import type { Handoff } from "../../board/handoff";
import { describeOwns, isOwned } from "../../board/owns";
import { messageOf, Refusal } from "../../board/refusal";
import { list, shorten } from "../../board/words";
import { mismatches } from "../../plan/output-schema";
import { runCleanCheck } from "../../runners/clean-check";
import { checksOf } from "../../store/checks";
import { withFolder } from "../../system/files";
import { listHoldout } from "../../workspaces/git/copies";
import { Git } from "../../workspaces/git/git";
import { Checker } from "../checks/checker";
import { flagFlaky } from "../checks/flags";
import { type ScriptReport, withSecondChance } from "../checks/script-report";
import type { CardBranch } from "./branch";
import { judge, needsAttention, type RunContext, runScript } from "./run-context";

/** Holds a card to the files that it owns, and keeps it from those that are protected. */
export async function verifyFiles(branch: CardBranch, context: RunContext): Promise<void> {
  const { card, store } = context;
  // An exclusion in a card's list must not open what the plan protects.
  const lists = [store.swarms.get(card.swarmId).protect, card.protect ?? []].filter((globs) => globs.length > 0);
  if (!card.owns && lists.length === 0) return;
  const changed = await branch.changedFiles();
  const touched = [...new Set(lists.flatMap((globs) => changed.filter(isOwned(globs))))];
  const error = `It changed ${list(touched, 20)}, which no worker may. Undo that, and change none of ${shorten(describeOwns(lists.flat()), 1000)}.`;
  if (touched.length > 0) await judge({ kind: "protect", by: "", text: touched.join("\n") }, error, context);
  await verifyOwns(changed, context);
}

async function verifyOwns(changed: string[], context: RunContext): Promise<void> {
  const { owns } = context.card;
  if (!owns) return;
  const allowed = isOwned(owns);
  const strays = changed.filter((file) => !allowed(file));
  const error = `It changed ${list(strays, 20)}, which it does not own. Undo that, and change only ${shorten(describeOwns(owns), 1000)}.`;
  await judge({ kind: "owns", by: "", text: strays.join("\n") }, strays.length > 0 ? error : undefined, context);
}

export async function verifyOutput({ data }: Handoff, context: RunContext): Promise<void> {
  const { output } = context.card;
  if (!output) return;
  const text = mismatches(output, data).join("\n") || (await faultsInUse(data, context));
  await judge({ kind: "output", by: "", text }, text && `The handoff's data does not fit "output": ${text}`, context);
}

async function faultsInUse(data: unknown, { card, job, change, useOutput }: RunContext): Promise<string> {
  try {
    await change({ role: "run", name: job.run.id }, (tx) => useOutput(tx, card.id, data));
    return "";
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** Without a worktree, the checks run in the card's workspace. */
export async function verifyInPlace(handoff: Handoff, context: RunContext): Promise<void> {
  for (const { command } of checksOf(context.job.run, context.store)) {
    await writeFile(withFolder(context.job.files.submission), JSON.stringify(handoff));
    const report = await withSecondChance((isRepeat) =>
      runScript(isRepeat ? "Check again" : "Check", command, context),
    );
    await judgeCheck({ kind: "check", command, report }, context);
  }
}

/** Its checks run on clean checkouts, as part of this run. They find the handoff in MUSTER_HANDOFF. */
export async function checkerFor(branch: CardBranch, handoff: Handoff, context: RunContext): Promise<Checker> {
  const { job, live, store, env } = context;
  const { repository, tree } = branch;
  // Its `setup` and `copy` may have been mended since the run began.
  const swarm = store.swarms.get(job.run.swarmId);
  await listHoldout(tree.repository, repository.prefix, swarm.holdout).catch((error) => {
    throw job.signal.aborted ? error : needsAttention(`${messageOf(error)} Then retry.`);
  });
  await writeFile(withFolder(job.files.submission), JSON.stringify(handoff));
  const host = { ...context, repository: (signal: AbortSignal) => Git.of(repository, { env, signal, run: job.run }) };
  return new Checker({
    ...{ swarm, repository, store, git: tree.repository, holdoutLog: job.files.holdoutLog },
    run: (title, check, screen) =>
      runScript(check.isRepeat ? `${title} again` : title, check.command, { ...context, swarm }, () =>
        (live.remote?.tree?.check(check) ?? runCleanCheck(check, job, host)).then(screen),
      ),
  });
}

interface CheckFinding {
  kind: "check" | "merged";
  command: string;
  report: ScriptReport;
  commit?: string;
  /** What a worker that failed is told before and after the failures. */
  before?: string;
  after?: (string | null | undefined)[];
}

/** Puts a check's verdict on record, and fails the attempt if it says no. */
export async function judgeCheck(
  { kind, command, report, commit, before, after = [] }: CheckFinding,
  context: RunContext,
) {
  const { card, job, record } = context;
  const { log, output, error, firstLog } = report;
  if (firstLog !== undefined) await record((tx) => flagFlaky(tx, card.id, command, firstLog));
  if (error && !error.endsWith(log)) {
    await writeFile(withFolder(job.files.checkLog), log);
    job.notice(`All that the check printed is in ${job.files.checkLog}`);
  }
  const told = error && [`${before ?? "The check"} ${error}`, ...after].filter(Boolean).join("\n\n");
  await judge({ kind, by: command, text: output, commit }, told, context);
}
