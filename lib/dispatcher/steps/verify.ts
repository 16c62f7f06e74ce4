import { writeFile } from "node:fs/promises";
import type { Handoff } from "../../board/handoff";
import { describeOwns, isOwned } from "../../board/owns";
import { Refusal } from "../../board/refusal";
import { list, shorten } from "../../board/words";
import { mismatches } from "../../plan/output-schema";
import { runCleanCheck } from "../../runners/clean-check";
import { checkOf } from "../../store/checks";
import { Git } from "../../workspaces/git/git";
import type { CardBranch } from "./branch";
import { judge, type RunContext, runScript, type ScriptReport } from "./run-context";

const TO_INCLUDE = "If the check needs such a file, add it with `git add -f`.";

export async function verifyOwns(changed: string[], context: RunContext): Promise<void> {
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

export async function verifyCheck(handoff: Handoff, context: RunContext, branch?: CardBranch): Promise<void> {
  const command = checkOf(context.job.run, context.store)?.command;
  if (command === undefined) return;
  const at = branch && { branch, commit: branch.candidate.head };
  const { output, error } = await runCheck("Check", command, handoff, context, at);
  const leftOut = branch?.candidate.leftOut;
  const differences = leftOut ? `\n\nIt ran on a clean checkout. ${shorten(leftOut, 500)} ${TO_INCLUDE}` : "";
  await judge({ kind: "check", by: command, text: output }, error && `The check ${error}${differences}`, context);
}

/** In a worktree swarm it runs on a clean checkout of a commit. It finds the handoff in MUSTER_HANDOFF. */
export async function runCheck(
  title: string,
  command: string,
  handoff: Handoff,
  context: RunContext,
  at?: { branch: CardBranch; commit: string },
): Promise<ScriptReport> {
  const { job, live, swarm, env } = context;
  await writeFile(job.files.submission, JSON.stringify(handoff));
  if (!at) return runScript(title, command, context);
  const { repository } = at.branch;
  const check = {
    command,
    commit: at.commit,
    setup: swarm.setup,
    prefix: repository.prefix,
    copies: await at.branch.listCopies(),
  };
  const host = { ...context, repository: (signal: AbortSignal) => Git.of(repository, { env, signal, run: job.run }) };
  return runScript(title, command, context, () => live.remote?.tree?.check(check) ?? runCleanCheck(check, job, host));
}
