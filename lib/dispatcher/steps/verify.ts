import { writeFile } from "node:fs/promises";
import type { Handoff } from "../../board/handoff";
import { isOwned } from "../../board/owns";
import { commandOfCheck } from "../../board/profile";
import { Refusal } from "../../board/refusal";
import { list } from "../../board/words";
import { mismatches } from "../../plan/output-schema";
import { judge, type RunContext, runScript } from "./run-context";

export async function verifyOwns(changed: string[], context: RunContext): Promise<void> {
  const { owns } = context.card;
  if (!owns) return;
  const allowed = isOwned(owns);
  const strays = changed.filter((file) => !allowed(file));
  const error = `It changed ${list(strays, 20)}, which it does not own. Undo that, and change only ${list(owns, 20) || "nothing"}.`;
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

/** Gives nothing if the card has no check. The check finds the handoff in MUSTER_HANDOFF. */
export async function runCheck(title: string, handoff: Handoff, context: RunContext) {
  const { job, store } = context;
  const { check } = job.run.profile;
  const policy = check !== null && store.policies.get(job.run.policyId);
  if (!policy) return undefined;
  const command = commandOfCheck(check, policy);
  await writeFile(job.files.submission, JSON.stringify(handoff));
  return { command, ...(await runScript(title, command, context)) };
}

export async function verifyCheck(handoff: Handoff, context: RunContext): Promise<void> {
  const result = await runCheck("Check", handoff, context);
  if (result)
    await judge(
      { kind: "check", by: result.command, text: result.output },
      result.error && `The check ${result.error}`,
      context,
    );
}
