import type { Card } from "../../board/card";
import type { Change } from "../../board/event";
import type { Outcome, Run } from "../../board/run";
import type { Swarm } from "../../board/swarm";
import type { Verification } from "../../board/verification";
import { firstLine, shorten } from "../../board/words";
import type { Job } from "../../runners/runner";
import type { ScriptResult } from "../../runners/script";
import type { Transaction } from "../../store/transaction";
import { newId } from "../../system/ids";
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

const KEPT_CHARACTERS = 20_000;
/** A briefing shows 4,000 characters of an error, and the end of the output is what matters. */
const TOLD_CHARACTERS = 3000;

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

/** A script's output and, if it failed, the words that finish "The check …" or "The setup …". */
export interface ScriptReport {
  output: string;
  error: string | undefined;
}

export function reportOf(command: string, script: ScriptResult & { kind: "ended" }, { setup }: Swarm): ScriptReport {
  const named = (text: string) => `\`${shorten(firstLine(text), 200)}\``;
  const output = tailOf(script.output, KEPT_CHARACTERS);
  const subject = script.inSetup
    ? `${named(command)} could not run, because the setup ${named(setup ?? "")}`
    : named(command);
  return {
    output,
    error: script.failure && `${subject} ${script.failure}${output ? `:\n${tailOf(output, TOLD_CHARACTERS)}` : "."}`,
  };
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

function tailOf(text: string, most: number): string {
  return text.length <= most ? text : `…${text.slice(-most).toWellFormed()}`;
}
