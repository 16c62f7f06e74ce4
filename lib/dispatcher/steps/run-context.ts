import type { Card } from "../../board/card";
import type { Change } from "../../board/event";
import type { Outcome, Run } from "../../board/run";
import type { Swarm } from "../../board/swarm";
import type { Verification } from "../../board/verification";
import { firstLine } from "../../board/words";
import type { Job } from "../../runners/runner";
import type { ScriptResult } from "../../runners/script";
import type { Transaction } from "../../store/transaction";
import { newId } from "../../system/ids";
import { reportOf, type ScriptReport } from "../checks/script-report";
import type { LiveRun } from "../live-run";
import type { RunServices } from "../run-services";

/** What each step of a run works with. */
export interface RunContext extends RunServices {
  live: LiveRun;
  job: Job;
  /** As they were when the run started. */
  card: Card;
  swarm: Swarm;
}

/** Ends a run early, from however deep in a step. */
export class EarlyExit extends Error {
  constructor(readonly outcome: Outcome) {
    super(outcome.kind);
  }
}

/** For what only a person can mend. It uses no attempt, and a retry carries on from the same step. */
export function needsAttention(question: string): EarlyExit {
  return new EarlyExit({ kind: "blocked", on: "attention", question });
}

/** Moves the run on, and with it the card, unless a person has moved that elsewhere. */
export async function enter(
  next: Run["stage"],
  { live, record }: RunContext,
  move?: (tx: Transaction, card: Card) => Change<Card>,
) {
  await record((tx) => {
    const card = tx.store.cards.get(live.run.cardId);
    if (card.status !== "running") return live.stop({ kind: "cancelled" });
    tx.stageRun(tx.store.runs.get(live.run.id), next);
    if (move) tx.changeCard(move(tx, card));
  });
  live.enter(next);
  live.signal.throwIfAborted();
}

/** Shows the command in the transcript, and runs it in the workspace unless `run` does so elsewhere. */
export async function runScript(
  title: string,
  command: string,
  context: RunContext,
  run?: () => Promise<ScriptResult>,
): Promise<ScriptReport> {
  const { job, live, scripts, swarm } = context;
  const entry = { id: newId(), input: command, output: "" };
  const line = `${title}: ${firstLine(command)}`;
  const site = live.remote?.site;
  // No tool slot is held while a machine is sent for.
  await site?.reach();
  const script = await job.withToolSlot(() => {
    job.transcript.add("tool", line, { ...entry, status: "running" });
    return run?.() ?? (site ? site.runScript(command) : scripts(command, job));
  });
  if (script.kind === "lost")
    throw new EarlyExit({ kind: "interrupted", reason: "Muster's helper process ended while this ran." });
  const report = reportOf(command, script, swarm);
  job.transcript.add("tool", line, { ...entry, output: report.output, status: script.failure ? "failed" : "done" });
  return report;
}

/** Puts a finding on record, and fails the attempt if it comes with an error. */
export async function judge(
  finding: Pick<Verification, "kind" | "by" | "text"> & { commit?: string },
  error: string | undefined,
  context: RunContext,
) {
  const { card, job, record } = context;
  await record((tx) => tx.addVerification(card, { ...finding, passed: !error, runId: job.run.id }));
  if (error) throw new EarlyExit({ kind: "failed", error });
}
