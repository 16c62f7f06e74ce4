import { EXPERIMENT_BOARD, type Experiment, isResumable, type Trial, turnsOf } from "../../board/experiment";
import { count, list } from "../../board/words";
import { policyWith } from "../../config/project/merge";
import type { ExperimentResult, ExperimentSummary } from "../../contract/experiments";
import type { Services } from "../../operations/call";
import { trustedProject } from "../../operations/project/lookup";
import { changedSettings } from "./changes";
import { holdOn } from "./holds";
import { summarize } from "./statistics/summary";
import { verdictOn } from "./statistics/verdict";
import { experimentInUse } from "./status";

export function experimentSummary(id: string, services: Services): ExperimentSummary {
  const experiment = experimentInUse(id, services.store);
  const { title, status, error, design, createdAt } = experiment;
  const trials = services.store.experiments.trialsOf(id);
  return {
    id,
    title,
    status,
    error,
    waitingOn: holdOn(experiment, services),
    measure: design.measure,
    progress: { done: trials.length, total: turnsOf(design).length },
    verdict: status === "done" ? verdictOn(design, trials) : null,
    createdAt,
  };
}

export function experimentResult(id: string, services: Services): ExperimentResult {
  const summary = experimentSummary(id, services);
  const { verdict } = summary;
  const experiment = services.store.experiments.get(id);
  const { status, design, swarmId, source } = experiment;
  const trials = services.store.experiments.trialsOf(id);
  const variants = summarize(design, trials);
  const successOf = (name: string | undefined) => variants.find((each) => each.name === name)?.success?.value ?? 0;
  const winners = (verdict?.comparisons ?? []).flatMap(({ variant, is }) => {
    const [winner, loser] = is === "better" ? [variant, verdict?.baseline] : [verdict?.baseline, variant];
    return (is === "better" || is === "worse") && successOf(winner) < successOf(loser)
      ? `"${winner}" does better on ${design.measure} than "${loser}", but succeeded less often: it may only be giving up sooner.`
      : [];
  });
  return {
    ...summary,
    swarmId,
    rerunnable: source !== null,
    warnings: [
      ...design.warnings,
      ...warningsAbout(experiment, services),
      ...warningsOf(trials, status === "done"),
      ...winners,
    ],
    variants,
    trials,
  };
}

function* warningsAbout(experiment: Experiment, services: Services): Generator<string> {
  const { status, source, disturbed } = experiment;
  if (source && isResumable(status)) {
    const project = trustedProject({ dir: source.base, workspace: "scratch" }, services);
    const changes = changedSettings(experiment, policyWith(services.config.current, project), services.store);
    if (changes.length > 0)
      yield `It keeps the settings that it began with, without the changes to ${list(changes)}. Run it again to take them up.`;
  }
  if (disturbed?.length) {
    const variants = list(
      [...new Set(disturbed)].map((name) => `"${name}"`),
      12,
    );
    yield `The figures leave out ${count(disturbed.length, "trial")} of ${variants} that somebody had a hand in. Stopping trials that go badly flatters a variant.`;
  }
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
