import { EXPERIMENT_BOARD, type Trial, turnsOf } from "../../board/experiment";
import { count, list } from "../../board/words";
import type { ExperimentResult } from "../../contract/experiments";
import type { Services } from "../../operations/call";
import { summarize } from "./statistics/summary";
import { verdictOn } from "./statistics/verdict";

export function experimentResult(id: string, { store }: Services): ExperimentResult {
  const { title, status, error, design, swarmId, createdAt } = store.experiments.get(id);
  const trials = store.experiments.trialsOf(id);
  const variants = summarize(design, trials);
  const verdict = status === "done" ? verdictOn(design, trials) : null;
  const successOf = (name: string | undefined) => variants.find((each) => each.name === name)?.success?.value ?? 0;
  const winners = (verdict?.comparisons ?? []).flatMap(({ variant, is }) => {
    const [winner, loser] = is === "better" ? [variant, verdict?.baseline] : [verdict?.baseline, variant];
    return (is === "better" || is === "worse") && successOf(winner) < successOf(loser)
      ? `"${winner}" does better on ${design.measure} than "${loser}", but succeeded less often: it may only be giving up sooner.`
      : [];
  });
  return {
    id,
    title,
    status,
    error,
    measure: design.measure,
    progress: { done: trials.length, total: turnsOf(design).length },
    verdict,
    createdAt,
    swarmId,
    warnings: [...design.warnings, ...warningsOf(trials, status === "done"), ...winners],
    variants,
    trials,
  };
}

function* warningsOf(trials: Trial[], done: boolean): Generator<string> {
  const measured = trials.filter(({ round }) => round > 0);
  const among = (those: Trial[]) =>
    `${count(those.length, "trial")} of ${list([...new Set(those.map(({ variant }) => `"${variant}"`))], 12)}`;
  if (new Set(measured.map(({ conditions }) => conditions)).size > 1) {
    yield "The config's limits or endpoints changed between trials, so they did not all run under the same conditions.";
  }
  if (done && !measured.some(({ success }) => success)) {
    yield `No trial passed its check, so only failures are compared. See that the check can pass: its output is in the "Judge" cards on the board "${EXPERIMENT_BOARD}".`;
  }
  const late = measured.filter(({ ended }) => ended === "timed_out");
  if (late.length > 0) yield `${among(late)} timed out, and would have taken more time and tokens than is shown.`;
  const fellBack = measured.filter(({ fallbacks }) => fallbacks > 0);
  if (fellBack.length > 0) yield `${among(fellBack)} used a fallback model.`;
  const stuck = measured.filter(({ ended }) => ended === "needs_you");
  if (stuck.length > 0)
    yield `${among(stuck)} stopped for a person, with a question or a spent budget, and were judged as they stood.`;
}
