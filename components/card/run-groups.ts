import type { CardDetail, RunView } from "@/lib/contract/views";

/** Runs that read as one: an attempt that waited and carried on, a rework, a review or a merge. */
export interface RunGroup {
  kind: "work" | "review" | "merge";
  label: string;
  runs: RunView[];
  first: RunView;
  last: RunView;
}

export function runGroupsOf({ runs, verifications }: Pick<CardDetail, "runs" | "verifications">): RunGroup[] {
  const runGroups: RunGroup[] = [];
  for (const run of runs) {
    const previous = runGroups.at(-1);
    const last = previous?.last;
    const begin = (kind: RunGroup["kind"], label = run.label) =>
      runGroups.push({ kind, label, runs: [run], first: run, last: run });
    const verdict = verifications.findLast(
      ({ kind, at }) => kind === "review" && last && at > last.startedAt && at <= run.startedAt,
    );

    if (run.purpose === "review" && last?.purpose !== "review") begin("review", `Review by ${run.profile.name}`);
    else if (verdict?.passed) begin("merge");
    else if (verdict) begin("work");
    else if (!previous || last?.attempt !== run.attempt || last.purpose !== run.purpose) begin("work");
    else if (last.outcome === "conflicted") begin("work");
    else Object.assign(previous, { runs: [...previous.runs, run], last: run });
  }
  return runGroups;
}

/** The one to show until another is chosen: what is live or went wrong, and otherwise the worker's latest. */
export function foremost(runGroups: RunGroup[]): RunGroup | undefined {
  return runGroups.findLast(({ kind, last }) => kind === "work" || last.outcome !== "handed_off");
}
